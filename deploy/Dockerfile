# From the project's root, after mvn package:
#   docker build -f deploy/Dockerfile -t sitewalk:0.3.0 .
#   docker run --rm -v sitewalk-state:/state -v "$PWD/public:/out" sitewalk:0.3.0 https://example.com
# For --render, build with --build-arg BROWSER="chromium chromium-driver". docs/install.md says how to run that image.
FROM debian:12-slim
ARG BROWSER=
RUN apt-get update \
 && apt-get install -y --no-install-recommends openjdk-17-jre-headless $BROWSER \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 1000 --create-home sitewalk \
 && install -d -o sitewalk /state /out

COPY --chmod=755 crawler-cli/src/dist/bin/sitewalk /opt/sitewalk/bin/
COPY crawler-cli/target/sitewalk.jar /opt/sitewalk/lib/

ENV PATH=/opt/sitewalk/bin:$PATH XDG_STATE_HOME=/state SITEWALK_OPTS=-Xmx256m
USER 1000
WORKDIR /out
VOLUME /state
ENTRYPOINT ["sitewalk"]
