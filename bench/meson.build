# Each C file is a benchmark that run.py builds and runs.
foreach file : run_command('sh', '-c', list, 'sh', '*.c', check: true).stdout().split()
  needs_window = file.startswith('editor') or file.startswith('library')
  executable('bench-' + fs.stem(file), file,
    dependencies: needs_window ? editor_dep : core_dep, build_by_default: false)
endforeach
