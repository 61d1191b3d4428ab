# What a compiler needs for every target, the fetched libraries included.
if(MSVC)
  # Without it sources are read in the user's code page, and a unity file names its sources in UTF-8.
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:/utf-8>")
elseif(APPLE AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # Where modules are on, as they are in C++20, the macOS 27 SDK leaves NAN and INFINITY to a part of <float.h>
  # that only Apple's Clang has. ./dev cross-check reads the same file.
  file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../macos/clang-options.txt" clang_options)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX,OBJCXX>:SHELL:${clang_options}>")
endif()
