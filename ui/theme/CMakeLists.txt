breakeven_room(theme PUBLIC_ROOMS basics platform PUBLIC Qt6::Widgets)
file(GLOB look CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/icons/*.svg" "${PROJECT_SOURCE_DIR}/resources/themes/*.qss")
qt_add_resources(breakeven_theme look PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${look})
