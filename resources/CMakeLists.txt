# Compiles the examples, the lessons and the Python scripts into the programs, so that they need no files beside them.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" examples/*.json lessons/*.json lessons/*.py python/*.py python/*.json
     python/*.sh)
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${embedded}" "-DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp"
          -P "${PROJECT_SOURCE_DIR}/packaging/cmake/Embed.cmake"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  DEPENDS ${embedded} "${PROJECT_SOURCE_DIR}/packaging/cmake/Embed.cmake"
  VERBATIM)
breakeven_room(resources)
target_sources(breakeven_resources PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")
