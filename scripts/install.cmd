@echo off
rem scripts/install, for Windows. PYTHON names the interpreter that makes .venv.
setlocal
cd /d "%~dp0.."
set "wanted=."
if not "%~1"=="" set "wanted=.[%~1]"
set "stamp=.venv\installed-%~1.toml"

if exist .venv\Scripts\pip.exe goto install
if defined PYTHON goto check
set "PYTHON=py"
py -c "" >nul 2>&1
if errorlevel 1 set "PYTHON=python"
:check
"%PYTHON%" -c "import tomllib" >nul 2>&1
if errorlevel 1 (
    echo Beamwright needs Python 3.11 or newer. Install it, or name it: set PYTHON=C:\path\to\python.exe 1>&2
    exit /b 2
)
"%PYTHON%" -m venv --clear .venv
if errorlevel 1 exit /b 2

:install
.venv\Scripts\python.exe -c "import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:]))" pyproject.toml "%stamp%" 2>nul
if not errorlevel 1 exit /b 0
echo Installing into .venv. This happens once. 1>&2
.venv\Scripts\python.exe -m pip install --quiet --disable-pip-version-check --editable "%wanted%"
if errorlevel 1 exit /b 2
copy /y pyproject.toml "%stamp%" >nul
exit /b 0
