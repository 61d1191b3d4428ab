# breakeven_imports(OUT FOLDERS PROGRAMS MODULES) gives every library that those load, but the system's, and
# breakeven_forbid fails if one is of a kind that they may not. docs/contributing/packaging.md has the reasons.
set(not_free_libraries "^(lib)?(mkl_|cudart|cudnn|cublas|cufft|curand|cusolver|cusparse|nvrtc|nccl|torch_cuda|c10_cuda)")
set(libtorch_libraries "^(lib)?(torch|c10)")
set(qt_libraries "^(lib)?Qt[0-9]")

function(breakeven_imports out folders programs modules)
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${modules} DIRECTORIES ${folders}
       RESOLVED_DEPENDENCIES_VAR found UNRESOLVED_DEPENDENCIES_VAR missing CONFLICTING_DEPENDENCIES_PREFIX conflict
       PRE_EXCLUDE_REGEXES "^/" "^api-ms-" "^ext-ms-" "^nvcuda" "^libcuda\\.so" "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|util)\\.so"
       POST_EXCLUDE_REGEXES "[Ss]ystem32")
  if(missing)
    message(FATAL_ERROR "These libraries were not found: ${missing}")
  endif()
  list(GET folders 0 first)
  foreach(name IN LISTS conflict_FILENAMES)
    list(APPEND found "${first}/${name}")
  endforeach()
  set(${out} ${found} ${modules} PARENT_SCOPE)
endfunction()

function(breakeven_forbid who libraries pattern)
  foreach(library IN LISTS libraries)
    file(REAL_PATH "${library}" library) # libblas may be a link to MKL
    cmake_path(GET library FILENAME name)
    if(name MATCHES "${pattern}")
      message(FATAL_ERROR "${who} may not load ${name}. See docs/contributing/packaging.md.")
    endif()
  endforeach()
endfunction()
