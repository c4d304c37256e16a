@echo off
rem Starts sitewalk. JAVA_HOME chooses the Java, unless one is bundled; SITEWALK_OPTS adds JVM flags, which win over those here.
setlocal

set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
if exist "%~dp0..\runtime\bin\java.exe" set "JAVA=%~dp0..\runtime\bin\java.exe"
"%JAVA%" -version >nul 2>&1
if errorlevel 1 (
  echo sitewalk: Java was not found; install Java 17 or later, or set JAVA_HOME. 1>&2
  exit /b 1
)

rem The same flags as in bin/sitewalk. A collector of your own choosing replaces ours.
set "COLLECTOR=-XX:+UseSerialGC -XX:MaxNewSize=64m"
set "CHOSEN=%JAVA_TOOL_OPTIONS% %JDK_JAVA_OPTIONS% %SITEWALK_OPTS% "
set "CHOSEN=%CHOSEN:"=%"
if not "%CHOSEN:GC =%"=="%CHOSEN%" set "COLLECTOR="

"%JAVA%" -XX:+IgnoreUnrecognizedVMOptions -Xlog:disable -XX:-UsePerfData %COLLECTOR% ^
  -XX:FreqInlineSize=100 -XX:InlineSmallCode=1000 -XX:MaxInlineLevel=9 -XX:-C1ProfileCalls -XX:-C1ProfileCheckcasts ^
  -XX:+UnlockDiagnosticVMOptions -XX:-C1ProfileBranches -XX:MinInlineFrequencyRatio=0 ^
  -XX:Tier3InvocationThreshold=60 -XX:Tier3MinInvocationThreshold=30 -XX:Tier3CompileThreshold=500 -XX:Tier3BackEdgeThreshold=5000 ^
  -XX:Tier4InvocationThreshold=30000 -XX:Tier4MinInvocationThreshold=12000 -XX:Tier4CompileThreshold=100000 -XX:Tier4BackEdgeThreshold=400000 ^
  %SITEWALK_OPTS% -jar "%~dp0..\lib\sitewalk.jar" %*
exit /b %ERRORLEVEL%
