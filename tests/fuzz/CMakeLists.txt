# The parsers that take users' files. core-tests replays tests/fixtures through the same functions.
breakeven_room(fuzz_targets PUBLIC breakeven_lessons EXCLUDE "_main\\.cpp")

if(BREAKEVEN_SANITIZE MATCHES "fuzzer")
  foreach(name images documents)
    breakeven_program(fuzz-${name} fuzzer_main.cpp)
    target_compile_definitions(fuzz-${name} PRIVATE FUZZ_TARGET=fuzz_${name})
    target_link_libraries(fuzz-${name} PRIVATE breakeven_fuzz_targets)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  endforeach()
else()
  # Compiled in every build, so that it is linted and cannot rot.
  add_library(fuzzer-entry OBJECT fuzzer_main.cpp)
  target_compile_definitions(fuzzer-entry PRIVATE FUZZ_TARGET=fuzz_images)
  target_link_libraries(fuzzer-entry PRIVATE breakeven_fuzz_targets)
endif()
