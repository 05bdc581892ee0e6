# PyInstaller's recipe for Windows, Linux and macOS. `./run package` runs it.
import sys
from pathlib import Path

sys.path.insert(0, str(Path(SPECPATH).parent))

from PyInstaller.utils.hooks import collect_submodules, copy_metadata

from package.contents import UNUSED_MODULES, is_needed
from package.icon import write_icon
from package.notices import notices
from package.project import COMMAND, NAME, NOTICES, ROOT, VERSION

work = Path(workpath)
(metadata, metadata_folder), = copy_metadata(COMMAND)
analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(ROOT / "resources"), "playground/resources"),
        (str(Path(metadata, "METADATA")), metadata_folder),
    ],
    hiddenimports=[
        *collect_submodules("playground"),
        *collect_submodules("chardet"),
        "pydoc",
        "multiprocessing.connection",
    ],
    excludes=UNUSED_MODULES,
    # Show the Code and the exported scripts quote the solvers' source.
    module_collection_mode={"playground.core": "pyz+py", "playground.files": "pyz+py"},
)
files = [entry for entry in analysis.binaries + analysis.datas if is_needed(*entry[:2])]
sources = [source for _, source, _ in files + analysis.pure + analysis.scripts if source]
(work / NOTICES).write_text(notices(sources), "utf-8")
files.append((NOTICES, str(work / NOTICES), "DATA"))

suffix = {"win32": ".ico", "darwin": ".icns"}.get(sys.platform)
icon = suffix and str(write_icon(work / f"icon{suffix}"))
modules = PYZ(analysis.pure)
# Windows and macOS need a program without a console for the window, beside the command line's.
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, icon=icon, console=name != NAME)
    for name in ([COMMAND] if sys.platform == "linux" else [NAME, COMMAND])
]
folder = COLLECT(*programs, files, name=COMMAND)

if sys.platform == "darwin":
    kinds = {"playground": f"{NAME} file", "lesson": f"{NAME} lesson"}
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=icon,
        version=VERSION,
        bundle_identifier="org.linear-playground.app",
        info_plist={
            "CFBundleExecutable": NAME,
            "LSBackgroundOnly": False,
            "LSMinimumSystemVersion": "12.0",
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": title,
                    "CFBundleTypeExtensions": [extension],
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                }
                for extension, title in kinds.items()
            ],
        },
    )
