; The Windows installer: for one user, with no administrator rights.
; The build defines VERSION, SOURCE (the folder to install), ICON and OUTPUT.

!define NAME "Linear Playground"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\LinearPlayground"

Name "${NAME}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
BrandingText "${NAME} ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey FileDescription "${NAME} installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT License"

!include MUI2.nsh
!include LogicLib.nsh
!include FileFunc.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for you alone, and needs no administrator rights.$\r$\n$\r$\nYour saved files and lessons stay as they are."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your files, settings and unsaved work stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Only what the installer wrote goes, since people save their work in the oddest places.
; Windows refuses to delete a program that is running, which is how one is noticed.
!macro RemoveProgram
  ${Do}
    Delete "${PROGRAM}"
    ${IfNot} ${FileExists} "${PROGRAM}"
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${NAME} is still open. Close it, and then choose Retry." /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
  Delete "$INSTDIR\linear-playground.exe"
  Delete "$INSTDIR\NOTICES.txt"
  RMDir /r "$INSTDIR\_internal"
!macroend

!macro Associate KIND TITLE
  WriteRegStr HKCU "${CLASSES}\.${KIND}" "" "LinearPlayground.${KIND}"
  WriteRegStr HKCU "${CLASSES}\LinearPlayground.${KIND}" "" "${TITLE}"
  WriteRegStr HKCU "${CLASSES}\LinearPlayground.${KIND}\DefaultIcon" "" '"${PROGRAM}",0'
  WriteRegStr HKCU "${CLASSES}\LinearPlayground.${KIND}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro Dissociate KIND
  DeleteRegKey HKCU "${CLASSES}\LinearPlayground.${KIND}"
  ReadRegStr $0 HKCU "${CLASSES}\.${KIND}" ""
  ${If} $0 == "LinearPlayground.${KIND}"
    DeleteRegKey HKCU "${CLASSES}\.${KIND}"
  ${EndIf}
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${SOURCE}"
  WriteUninstaller "$INSTDIR\Uninstall.exe"

  SetOutPath "$DOCUMENTS"  ; Where the shortcut starts.
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"
  !insertmacro Associate playground "${NAME} file"
  !insertmacro Associate lesson "${NAME} lesson"
  !insertmacro TellExplorer

  WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
  ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  !insertmacro Dissociate playground
  !insertmacro Dissociate lesson
  !insertmacro TellExplorer
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
