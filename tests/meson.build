check_dep = dependency('check', include_type: 'system', required: false)
if not check_dep.found()
  subdir_done()
endif

# Each FOLDER/test_NAME.c is a program, FOLDER-NAME.
suites = {
  'base': ['error', 'image', 'parallel'],
  'io': ['buffer', 'file', 'json', 'json_splice', 'monitor', 'png_write', 'xml'],
  'model': ['door', 'library', 'objects', 'room'],
  'roll': ['roll'],
  'theme': ['extends', 'theme', 'tilesets'],
  'resolve': [
    'bundled_themes', 'glance', 'layouts', 'objects', 'pins', 'properties', 'rules', 'seals',
  ],
  'check': ['fast_paths', 'objects', 'proof', 'rolls', 'rooms'],
  'render': ['marker_art', 'png_renderer', 'render'],
  'formats': ['importers'],
  'authoring': ['sheet_guess', 'teach'],
  'dungeon': [
    'bundled_rolls', 'caves', 'choices', 'graph', 'grid', 'grow', 'level', 'locks', 'planar',
    'progression', 'stairs', 'verb',
  ],
  'play': ['bot', 'cards', 'events', 'gates', 'grid', 'objects', 'roam'],
  'batch': ['export_again', 'export_job', 'nothing_lost', 'room_edit', 'room_edit_rolls'],
  'api': ['api', 'install', 'levels'],
  'session': [
    'documents', 'graph_edits', 'kinds', 'library', 'objects', 'playtest', 'recipe_edits',
    'renames', 'rolls', 'session', 'sheet_replacement', 'theme_fitting', 'theme_language',
    'theme_studio', 'tools',
  ],
  'cli': [
    'check', 'edit_kinds', 'explain', 'export', 'export_consumers', 'export_formats',
    'export_tilesets', 'frame_times', 'godot', 'guarded_writes', 'import', 'import_instances',
    'import_maps', 'import_rolls', 'import_scenes', 'ldtk', 'learn', 'learn_walls', 'limits',
    'list_edit', 'near_misses', 'objects', 'play', 'real_sheet', 'roll', 'sheet', 'theme',
  ],
  'editor': [
    'bulk_edit', 'decorate', 'dungeon_page', 'graph_editor', 'import_dialog', 'kinds',
    'library_dialogs', 'library_page', 'monkey', 'names', 'objects', 'painting', 'play', 'renames',
    'rolls', 'sheets', 'studio', 'studio_fitting', 'studio_language', 'studio_library', 'trust',
  ],
  'fuzz': ['inputs'],
  'project': ['docs', 'fixtures', 'layering'],
}
# What the suites of one folder share.
shared_by_folder = {
  'resolve': files('resolve/picture.c'),
  'dungeon': files('dungeon/recipes.c'),
  'play': files('play/playing.c'),
  'session': files('session/painting.c'),
  'cli': files('cli/learning.c'),
  'editor': files('editor/driver.c', 'editor/hall.c', 'editor/studio.c'),
  'fuzz': files('fuzz/targets.c'),
}

configure_file(output: 'test_paths.h', configuration: {
  'SOURCE_DIR': '"@0@"'.format(meson.project_source_root()),
  'BUILD_DIR': '"@0@"'.format(meson.project_build_root()),
})
support = static_library('support',
  'support/images.c', 'support/rooms.c', 'support/suite.c', 'support/themes.c',
  dependencies: [core_dep, check_dep], build_by_default: false)

# Loaded into the real editor by the window tests, to list the widgets on screen.
probe = shared_module('probe', 'editor/probe/probe.c', build_by_default: false,
  dependencies: [gtk_deps, dependency('gtk4-x11', include_type: 'system'), dependency('x11')])

# The suites' own code is quicker to run unoptimised than to optimise. It is compiled as one target,
# since each target would precompile the headers anew.
suite_files = []
foreach folder, names : suites
  foreach name : names
    suite_files += folder / 'test_' + name + '.c'
  endforeach
endforeach
compiled = static_library('suites', suite_files, dependencies: [core_dep, check_dep],
  c_pch: core_pch, override_options: ['optimization=0'], build_by_default: false)

# The slowest start first, so that no core is left alone with one at the end.
priorities = {'editor': 2, 'cli': 1}

foreach folder, names : suites
  libs = folder == 'api' ? [support, libroomsmith] : [support]
  if folder in shared_by_folder
    libs += static_library(folder + '-support', shared_by_folder[folder],
      dependencies: [core_dep, check_dep], build_by_default: false)
  endif
  foreach name : names
    suite = executable(folder + '-' + name,
      objects: compiled.extract_objects(folder / 'test_' + name + '.c'),
      dependencies: [core_dep, check_dep], link_with: libs, build_by_default: false)
    test(folder + '-' + name, suite, suite: folder, depends: [programs, probe], timeout: 1800,
      priority: priorities.get(folder, 0))
  endforeach
endforeach
