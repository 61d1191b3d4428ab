#pragma once

#include <QStringList>
#include <string>
#include <vector>

#include "core/basics/wording.h"
#include "core/platform/files.h"

// Between the core's UTF-8 and Qt's strings.
namespace breakeven::ui {

inline QString qt(const std::string& text) { return QString::fromStdString(text); }
inline QString qt(const std::filesystem::path& path) { return qt(utf8(path)); }
inline QString qt(const char* text) { return QString::fromUtf8(text); }
inline QString qt(const Note& note) { return qt(worded(note)); }
inline QString qt(const std::exception& error) { return qt(note_of(error)); }
inline Note note_from(const QString& text) { return foreign(text.toStdString()); }
inline std::filesystem::path path_of(const QString& text) { return path_from(text.toStdString()); }

inline QStringList qt(const std::vector<std::string>& texts) {
  QStringList list;
  for (const std::string& text : texts) list << qt(text);
  return list;
}

template <std::derived_from<Note> Kind>
QStringList qt(const std::vector<Kind>& notes) {
  return qt(worded(notes));
}

inline QString paragraph_of(const QStringList& sentences) {
  std::vector<std::string> texts;
  for (const QString& sentence : sentences) texts.push_back(sentence.toStdString());
  return qt(paragraph(texts));
}

// Qt guesses whether a tooltip is HTML. This makes it so, which also wraps it, and keeps users' text as text.
inline QString tooltip(const QString& text) {
  return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

}  // namespace breakeven::ui
