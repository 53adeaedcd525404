core_sources = run_command('sh', '-c', list, 'sh', 'base/*.c', 'model/*.c', 'resolve/*.c', 'check/*.c',
  'render/*.c', 'formats/*.c', 'dungeon/*.c', 'play/*.c', 'batch/*.c', 'edit/*.c', check: true).stdout().split()
cli_sources = files(run_command('sh', '-c', list, 'sh', 'cli/*.c', check: true).stdout().split())
editor_sources = []
foreach file : run_command('sh', '-c', list, 'sh', 'editor/*.c', 'editor/*/*.c', check: true).stdout().split()
  if file != 'editor/main.c'
    editor_sources += file
  endif
endforeach

configure_file(output: 'install_paths.h', configuration: {
  'RS_INSTALLED_DATA': '"@0@"'.format(get_option('prefix') / get_option('datadir') / 'roomsmith'),
  'RS_CHECKOUT': '"@0@"'.format(meson.project_source_root()),
})

src_include = include_directories('.')
core = static_library('core', core_sources, dependencies: core_deps, gnu_symbol_visibility: 'hidden')
core_dep = declare_dependency(link_with: core, include_directories: src_include, dependencies: core_deps)

editor_dep = declare_dependency(dependencies: [core_dep, gtk_deps])
if editor_sources.length() > 0
  editor = static_library('editor', editor_sources, resources, dependencies: [core_dep, gtk_deps])
  editor_dep = declare_dependency(link_whole: editor, dependencies: [core_dep, gtk_deps])
endif
