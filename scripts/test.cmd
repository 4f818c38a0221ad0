@echo off
rem Runs the tests on Windows, installing what they need. Arguments go to pytest. Those of the window are skipped.
setlocal
cd /d "%~dp0.."
call scripts\install.cmd dev
if errorlevel 1 exit /b 2
.venv\Scripts\python.exe -m game compile >nul
.venv\Scripts\python.exe -m pytest --numprocesses auto --maxprocesses 8 %*
