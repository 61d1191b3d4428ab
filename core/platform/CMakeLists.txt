# A file whose name starts with a system's is for that system only; posix.cpp is for Linux and macOS.
if(WIN32)
  breakeven_room(platform PUBLIC_ROOMS basics
                 PRIVATE advapi32 shell32 ole32 uuid winhttp pdh EXCLUDE "/(linux|posix|macos)[a-z_]*\\.cpp$")
elseif(APPLE)
  breakeven_room(platform PUBLIC_ROOMS basics
                 EXCLUDE "/(linux|windows)[a-z_]*\\.cpp$"
                 PRIVATE "-framework Foundation" "-framework CoreFoundation" "-framework IOKit" "-framework CFNetwork")
  target_sources(breakeven_platform PRIVATE macos.mm)
  target_compile_options(breakeven_platform PRIVATE "$<$<COMPILE_LANGUAGE:OBJCXX>:-fobjc-arc>")
else()
  breakeven_room(platform PUBLIC_ROOMS basics PRIVATE ${CMAKE_DL_LIBS} EXCLUDE "/(macos|windows)[a-z_]*\\.cpp$")
endif()
set_property(SOURCE machine.cpp PROPERTY COMPILE_DEFINITIONS BREAKEVEN_VERSION="${PROJECT_VERSION}")
if(NOT MSVC) # in any kind of build, or its sums would not stay in registers
  set_property(SOURCE multiply_add.cpp PROPERTY COMPILE_OPTIONS -O2)
endif()
