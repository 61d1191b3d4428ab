#include "ui/widgets/parts.h"

#include <QStyle>

#include "ui/theme/qt_text.h"
#include "ui/theme/theme.h"

namespace breakeven::ui {
namespace {

template <typename Widget>
Widget* dressed(Widget* widget, const char* name, const QString& tip, const char* role) {
  widget->setObjectName(name);
  widget->setToolTip(tooltip(tip));
  widget->setProperty("role", role);
  return widget;
}

}  // namespace

QLabel* make_label(const QString& text, const char* role, const char* name) {
  auto* label = dressed(new QLabel, name, {}, role);
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  label->setText(text);
  label->setMinimumWidth(1);  // or one long word, such as a path, would widen the window
  return label;
}

QPushButton* make_button(const QString& text, const char* name, const QString& tip, const char* role) {
  return dressed(new QPushButton(text), name, tip, role);
}

QToolButton* make_tool_button(const QString& text, const char* name, const QString& tip, const char* role) {
  auto* button = dressed(new QToolButton, name, tip, role);
  button->setText(text);
  button->setCheckable(qstrcmp(role, "toggle") == 0);
  button->setPopupMode(QToolButton::InstantPopup);
  return button;
}

QToolButton* make_icon_button(const QString& icon, const char* name, const QString& tip) {
  QToolButton* button = make_tool_button({}, name, tip);
  button->setIcon(QIcon(":/icons/" + icon + ".svg"));
  button->setAccessibleName(tip);
  return button;
}

QTextBrowser* make_text_view(const char* name, const QString& title) {
  auto* view = dressed(new QTextBrowser, name, {}, nullptr);
  view->setAccessibleName(title);
  view->setOpenLinks(false);
  view->setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  view->document()->setDocumentMargin(14);
  return view;
}

QHBoxLayout* make_row(std::initializer_list<QWidget*> widgets, int spacing) {
  auto* row = new QHBoxLayout;
  row->setContentsMargins({});
  row->setSpacing(spacing);
  for (QWidget* widget : widgets) {
    if (widget == nullptr) {
      row->addStretch();
    } else {
      row->addWidget(widget);
    }
  }
  return row;
}

void set_style_property(QWidget* widget, const char* name, const QVariant& value) {
  widget->setProperty(name, value);
  widget->style()->polish(widget);
  widget->update();
}

void say(QLabel* label, const QString& text) {
  label->setText(text);
  label->setHidden(text.isEmpty());
}

QString rich_text(const HtmlReport& report) {
  QString html = QString(
                     "<style>th { text-align: left; color: %1; font-weight: normal } td, th { padding: 5px "
                     "16px 5px 0; vertical-align: middle; border-bottom: 1px solid %2 }"
                     "table { border-collapse: collapse; margin: 10px 0 14px 0 } p { margin: 0 0 8px 0 } "
                     ".quiet { color: %1 }</style>")
                     .arg(theme().muted.name(), theme().border.name());
  const auto add = [&](const Names& texts, const QString& start) {
    for (const std::string& text : texts) html += text.empty() ? "" : start + qt(escape_html(text)) + "</p>";
  };
  add(report.lead, "<p style='font-weight: 600'>");
  add(report.paragraphs, "<p>");
  for (const Table& table : report.tables) html += qt(to_html(table));
  add(report.warnings, "<p>" + QObject::tr("<b>Warning.</b> "));
  add(report.footer, "<p class='quiet'>");
  return html;
}

}  // namespace breakeven::ui
