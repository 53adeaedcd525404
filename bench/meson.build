# run.py builds and runs these.
executable('bench-editor', 'editor.c', dependencies: editor_dep, build_by_default: false)
executable('bench-headers', 'headers.c', dependencies: core_dep, build_by_default: false)
executable('bench-learn', 'learn.c', dependencies: core_dep, build_by_default: false)
executable('bench-proof', 'dungeon/proof_timer.c', dependencies: core_dep, build_by_default: false)
