#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QTextBrowser>
#include <QToolButton>

#include "core/reports/report.h"

// Small widgets in the window's style. A role names a rule of resources/themes/window.qss.
namespace breakeven::ui {

// Wraps its lines, and never takes its text for HTML.
QLabel* make_label(const QString& text = {}, const char* role = nullptr, const char* name = nullptr);
QPushButton* make_button(const QString& text, const char* name, const QString& tip = {},
                         const char* role = nullptr);
QToolButton* make_tool_button(const QString& text, const char* name, const QString& tip,
                              const char* role = nullptr);
QToolButton* make_icon_button(const QString& icon, const char* name, const QString& tip);
QTextBrowser* make_text_view(const char* name, const QString& title);

// Widgets in a row without margins. A null stands for stretchable space.
QHBoxLayout* make_row(std::initializer_list<QWidget*> widgets, int spacing = 8);

// Sets a property that the style sheet selects by.
void set_style_property(QWidget* widget, const char* name, const QVariant& value);
// A label that is there only while it has something to say.
void say(QLabel* label, const QString& text);

// A report's paragraphs, warnings, tables and footer, for a QTextBrowser.
QString rich_text(const HtmlReport& report);

}  // namespace breakeven::ui
