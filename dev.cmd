@echo off
rem Sets up, builds, runs and checks Breakeven on Windows. Linux and macOS have ./dev.
powershell -NoProfile -ExecutionPolicy Bypass -File "%~dp0packaging\environment\dev.ps1" %*
exit /b %errorlevel%
