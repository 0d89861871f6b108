@echo off
rem Double-click to start Holecard on Windows.
setlocal
pushd "%~dp0"
rem Each is tried, since `py` can outlive its Pythons and `python` can be a link to the Store.
set "python=py -3"
call %python% -c pass >nul 2>nul
if %errorlevel% equ 0 goto start
set "python=python"
call %python% -c pass >nul 2>nul
if %errorlevel% equ 0 goto start
echo Python was not found. Install version 3.11 or later from https://www.python.org/downloads/
pause
exit /b 1

:start
call %python% scripts\run %*
set "code=%errorlevel%"
if %code% neq 0 pause
exit /b %code%
