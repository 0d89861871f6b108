@echo off
rem Double-click to open the table. Arguments go to Holecard: try Holecard.bat --help
rem No path stands inside brackets here, because a folder such as "Holecard (1)" would close them.
setlocal DisableDelayedExpansion
set "HOLECARD_FOLDER=%~dp0"
set "HOLECARD_EXIT=1"
if not exist "%~dp0program\python.exe" goto still_zipped
if not "%HOLECARD_FOLDER:~140%"=="" goto too_deep

rem Any command that Holecard suggests must start as this one did.
set HOLECARD_STARTED_AS="%~f0"
if /i "%CD%\"=="%~dp0" set "HOLECARD_STARTED_AS=.\%~nx0"
if "%~1"=="" title Holecard
if "%~1"=="" echo Starting Holecard. Keep this window open while you play.
"%~dp0program\python.exe" -m holecard %*
set "HOLECARD_EXIT=%errorlevel%"
if "%HOLECARD_EXIT%"=="0" exit /b 0
if "%HOLECARD_EXIT%"=="130" exit /b 130
rem A double-click or a shortcut opens the table. Other commands are typed in a window that stays.
if "%~1"=="" goto stopped
if /i "%~1"=="serve" goto stopped
exit /b %HOLECARD_EXIT%

:still_zipped
echo Holecard must be unpacked before it can start.
echo Right-click the zip file, choose "Extract All", and double-click Holecard in the new folder.
echo Keep this file beside the folder named "program". To start from elsewhere, make a shortcut.
goto wait

:too_deep
echo The path of this folder is too long for Windows to reach all of Holecard's files.
echo Unpack the zip file again somewhere shorter, such as your Downloads folder.
goto wait

:stopped
echo.
echo Holecard stopped with error %HOLECARD_EXIT%. Your saved tables are kept.

:wait
pause
exit /b %HOLECARD_EXIT%
