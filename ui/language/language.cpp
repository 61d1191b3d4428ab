#include "ui/language/language.h"

#include <QCoreApplication>
#include <QTranslator>

#include "core/basics/wording.h"
#include "core/platform/system.h"

namespace breakeven::ui {
namespace {

// Never destroyed, since the worker's thread may word a note while the program ends.
QTranslator* load_translation(const char* name) {
  auto* translator = new QTranslator;
  if (!translator->load(QString(":/translations/%1_zh_CN.qm").arg(name)))
    qFatal("No translation %s is compiled in.", name);
  return translator;
}

QTranslator* our_translation() {
  static QTranslator* const translator = load_translation("breakeven");
  return translator;
}

std::string into_chinese(TextKind kind, const std::string& english) {
  const QString text =
      our_translation()->translate(kind == TextKind::term ? "Terms" : "Core", english.c_str());
  return text.isEmpty() ? english : text.toStdString();
}

}  // namespace

std::optional<Language> language_named(const QString& name) {
  if (name == "en") return Language::english;
  return name == "zh_CN" ? std::optional(Language::chinese) : std::nullopt;
}

Language language_of(const QLocale& locale) {
  for (const QString& name : locale.uiLanguages()) {
    if (QLocale(name).language() == QLocale::English) break;
    if (QLocale(name).language() == QLocale::Chinese) return Language::chinese;
  }
  return Language::english;
}

std::optional<Language> language_of_variable() {
  const std::string name = os::variable("BREAKEVEN_LANGUAGE").value_or("");
  const auto named = language_named(QString::fromStdString(name));
  if (!named && !name.empty()) refuse("BREAKEVEN_LANGUAGE must be en or zh_CN, not {text:quoted}.", name);
  return named;
}

Language language() { return is_translated() ? Language::chinese : Language::english; }

void set_language(Language chosen) {
  if (chosen == Language::english && !is_translated()) return;
  static QTranslator* const qts = load_translation("qtbase");
  for (QTranslator* translator : {qts, our_translation()}) {
    if (QCoreApplication::instance() == nullptr) break;
    QCoreApplication::removeTranslator(translator);
    if (chosen == Language::chinese) QCoreApplication::installTranslator(translator);
  }
  set_translator(chosen == Language::chinese ? into_chinese : nullptr);
}

}  // namespace breakeven::ui
