# GLib keeps pointers to the functions of the error domain, so the library is never unloaded.
system_options = {'link_args': '-Wl,-z,nodelete', 'version': meson.project_version()}
if for_windows
  system_options = {'link_args': '-Wl,--version-script,' + meson.current_source_dir() / 'exports.map'}
endif

libroomsmith = shared_library('roomsmith', 'roomsmith.c', 'dungeon.c', 'entities.c',
  dependencies: core_dep,
  gnu_symbol_visibility: 'hidden',
  kwargs: system_options,
  install: true,
)
programs += libroomsmith
install_headers('roomsmith.h')

# The header needs nothing else, so a game needs no other development package.
import('pkgconfig').generate(
  name: 'libroomsmith',
  filebase: 'roomsmith',
  description: 'Resolves marker rooms against themes, and assembles dungeons',
  libraries: ['-L${libdir}', '-lroomsmith'],
)
