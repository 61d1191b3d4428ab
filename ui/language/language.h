#pragma once

#include <QLocale>
#include <optional>

namespace breakeven::ui {

enum class Language : std::uint8_t { english, chinese };

// "en" or "zh_CN". Nothing for any other word.
std::optional<Language> language_named(const QString& name);
// The first of the user's languages that Breakeven speaks.
Language language_of(const QLocale& locale);
// What BREAKEVEN_LANGUAGE asks for, if it is set. Throws InputError.
std::optional<Language> language_of_variable();

Language language();
// For the core's sentences, and for tr() if there is an application. Texts that exist already stay as they
// are.
void set_language(Language chosen);

}  // namespace breakeven::ui
