project('roomsmith', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c17', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
for_windows = host_machine.system() == 'windows'

add_project_arguments(
  cc.get_supported_arguments(
    '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2', '-Wvla',
    '-Wno-unused-parameter', '-Wno-missing-field-initializers', '-Wno-format-nonliteral',
    '-ffp-contract=off',
  ),
  # A call newer than Debian 12's libraries is flagged, whichever version is installed.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  '-D_DEFAULT_SOURCE',
  '-DRS_VERSION="@0@"'.format(meson.project_version()),
  language: 'c',
)

core_deps = [
  dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('libcjson', include_type: 'system'),
  dependency('libpng', include_type: 'system'),
  dependency('libxml-2.0', include_type: 'system'),
  dependency('libdeflate', include_type: 'system'),
  dependency('zlib', include_type: 'system'),
  dependency('libzstd', include_type: 'system'),
  dependency('yaml-0.1', include_type: 'system'),
  cc.find_library('m', required: false),
]
gtk_deps = [
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]

# Most of a build's time would go into parsing GLib's and GTK's headers. -Db_pch=false goes without.
optimised = get_option('optimization') in ['2', '3']
core_pch = optimised ? [meson.project_source_root() / 'src/base/precompiled.h'] : []
editor_pch = optimised ? [meson.project_source_root() / 'src/editor/precompiled.h'] : []

program_resources = []
if for_windows
  add_project_arguments('-include', meson.project_source_root() / 'src/io/glib_windows.h',
    language: 'c')
  # Each thread gets as much stack as on Linux.
  add_project_link_arguments('-Wl,--stack,8388608', language: 'c')
  subdir('packaging/windows')
endif

subdir('ui')
subdir('src')

handoffs = []
if get_option('b_sanitize') == 'thread'
  subdir('tests/threads')
endif
roomsmith = executable('roomsmith', sources['cli'], program_resources,
  dependencies: [core_dep, handoffs],
  c_pch: core_pch, install: true)
roomsmith_editor = executable('roomsmith-editor', 'src/editor/main.c', program_resources,
  dependencies: [editor_dep, handoffs], win_subsystem: 'windows', install: true)

# All that is built to be installed, which the tests depend on. The next two folders add to it.
programs = [roomsmith, roomsmith_editor]
subdir('src/api')
subdir('packaging')
alias_target('programs', programs)

if not for_windows
  subdir('tests')
  subdir('bench')
endif
