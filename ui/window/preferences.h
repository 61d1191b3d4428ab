#pragma once

#include <QApplication>
#include <QSettings>
#include <QStyleHints>

#include "ui/language/language.h"

// What the user chose in the View menu, or else what the system prefers.
namespace breakeven::ui {

inline Language remembered_language(const QSettings& settings) {
  return language_named(settings.value("language").toString()).value_or(language_of(QLocale::system()));
}

inline bool is_dark_chosen(const QSettings& settings) {
  const QString chosen = settings.value("theme", "system").toString();
  return chosen == "dark" ||
         (chosen != "light" && QApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark);
}

}  // namespace breakeven::ui
