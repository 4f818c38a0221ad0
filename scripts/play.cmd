@echo off
rem Starts the game on Windows, installing it first if need be. Arguments go to the beamwright command.
call "%~dp0install.cmd"
if errorlevel 1 exit /b 2
"%~dp0..\.venv\Scripts\python.exe" -P -m game %*
