check_dep = dependency('check', include_type: 'system', required: false)
if not check_dep.found()
  subdir_done()
endif

configure_file(output: 'test_paths.h', configuration: {
  'SOURCE_DIR': '"@0@"'.format(meson.project_source_root()),
  'BUILD_DIR': '"@0@"'.format(meson.project_build_root()),
})
support = static_library('support',
  run_command('sh', '-c', list, 'sh', 'support/*.c', check: true).stdout().split(),
  dependencies: [core_dep, check_dep])

# Loaded into the real editor by the window tests, to list the widgets on screen.
probe = []
if fs.exists('editor/probe/probe.c')
  probe = shared_module('probe', 'editor/probe/probe.c',
    dependencies: [gtk_deps, dependency('gtk4-x11', include_type: 'system'), dependency('x11')])
endif

foreach folder : ['base', 'model', 'resolve', 'check', 'render', 'formats', 'dungeon', 'play', 'batch',
                  'api', 'edit', 'cli', 'editor', 'fuzz', 'project']
  suites = []
  shared = []
  foreach file : run_command('sh', '-c', list, 'sh', folder / '*.c', check: true).stdout().split()
    if fs.name(file).startswith('test_')
      suites += file
    else
      shared += file
    endif
  endforeach
  deps = [folder == 'editor' ? editor_dep : core_dep, check_dep]
  libs = [support]
  if folder == 'api' and suites.length() > 0
    libs += libroomsmith
  endif
  if shared.length() > 0
    libs += static_library(folder + '-support', shared, dependencies: deps)
  endif
  foreach file : suites
    name = folder + '-' + fs.stem(file).substring(5)
    test(name, executable(name, file, dependencies: deps, link_with: libs, build_by_default: false),
      suite: folder, depends: [programs, probe], timeout: 900, is_parallel: folder != 'editor')
  endforeach
endforeach
