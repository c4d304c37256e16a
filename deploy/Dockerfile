# From the project's root, after mvn package:
#   docker build -f deploy/Dockerfile -t sitewalk .
#   docker run --rm -v sitewalk-state:/state -v "$PWD/public:/out" sitewalk https://example.com
FROM debian:12-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends openjdk-17-jre-headless \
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
