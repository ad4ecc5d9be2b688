"""`pike keys`."""

import typer

from pike_tui.ui.command_line.options import DataDir, chosen_folder


def keys(context: typer.Context, data_dir: DataDir = None) -> None:
    """List the app's keys, in the form of the file that changes them."""
    from pike_tui.common.text import printable
    from pike_tui.services.user_data import UserData
    from pike_tui.ui.keys.keys_file import read_keys, usual_keys, written

    path, found = UserData(chosen_folder(context, data_dir)).keys_file, usual_keys()
    try:
        found = read_keys(path) if path.exists() else found
    finally:
        # Someone with a fault in the file needs the names most of all.
        print(f"# To change a key, copy its line and its [section] to {printable(str(path))}")
        print('# A key is one character, ctrl+ and a letter, or f1 to f12. Give several with spaces: "w ctrl+g"\n')
        print(written(found), end="")
