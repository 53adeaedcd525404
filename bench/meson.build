# run.py builds and runs these.
executable('bench-editor', 'editor.c', dependencies: editor_dep, build_by_default: false)
