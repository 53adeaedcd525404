# What Explorer shows of the two programs, and what they ask of Windows.
drawing = files('../../ui/icons/scalable/apps/app.roomsmith.Roomsmith.svg')
pictures = []
foreach size : ['16', '24', '32', '48', '256']
  pictures += custom_target(output: 'icon-' + size + '.png', input: drawing,
    command: [find_program('rsvg-convert'), '-w', size, '-h', size, '-o', '@OUTPUT@', '@INPUT@'])
endforeach
icon = custom_target(output: 'roomsmith.ico', input: pictures,
  command: [find_program('icotool'), '--create', '-o', '@OUTPUT@', '@INPUT@'])

program_resources = import('windows').compile_resources('program.rc',
  args: [
    '-DVERSION=' + meson.project_version(),
    '-DNUMBERS=' + meson.project_version().replace('.', ',') + ',0',
  ],
  depends: icon,
  depend_files: 'program.manifest',
  include_directories: include_directories('.'),
)
