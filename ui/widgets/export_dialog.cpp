#include "ui/widgets/export_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>

#include "ui/theme/qt_text.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/setting_editor.h"

namespace breakeven::ui {
namespace {

constexpr int the_slide = -1;
constexpr int the_page = -2;
constexpr QSize preview_size(800, 470);

}  // namespace

ExportDialog::ExportDialog(Workspace& workspace, Banner& banner, Figure figure,
                           std::optional<qsizetype> chart, QWidget* parent)
    : QDialog(parent),
      workspace_(workspace),
      figure_(std::move(figure)),
      content_(make_combo("exportContent")),
      preview_(new QLabel) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(tr("Export"));
  preview_->setObjectName("exportPreview");
  preview_->setFixedSize(preview_size + QSize(8, 8));
  preview_->setAlignment(Qt::AlignCenter);
  preview_->setProperty("role", "card");
  content_->setAccessibleName(tr("What to export"));
  content_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  QStringList titles;
  for (const qsizetype index : figure_.main) titles << figure_.charts.at(index).title;
  content_->addItem(titles.join(" + "), the_slide);
  if (figure_.charts.size() > 1) content_->addItem(tr("All charts"), the_page);
  for (qsizetype i = 0; i < figure_.charts.size(); ++i) {
    if (figure_.charts[i].empty.isEmpty() && figure_.main != QList{i})
      content_->addItem(figure_.charts[i].title, static_cast<int>(i));
  }
  content_->setCurrentIndex(std::max(content_->findData(static_cast<int>(chart.value_or(the_slide))), 0));
  QComboBox* size = add_remembered("exportSize", "export/size",
                                   {{tr("Slide (16:9, large type)"), "slide"},
                                    {tr("Standard"), "standard"},
                                    {tr("Paper (7 inches wide)"), "paper"}},
                                   "slide");
  size->setAccessibleName(tr("Size"));
  QComboBox* scale =
      add_remembered("exportScale", "export/scale", {{"1×", "1"}, {"2×", "2"}, {"4×", "4"}}, "2");
  scale->setAccessibleName(tr("PNG resolution"));
  scale->setToolTip(tr("PNG resolution"));
  QPushButton* copy_button = make_button(tr("Copy"), "copyPicture");
  QPushButton* save_button =
      make_button(tr("Save…"), "savePicture",
                  tr("As PNG, SVG or PDF. Or the whole report as HTML, or its figures as CSV."), "primary");
  save_button->setDefault(true);
  auto* column = new QVBoxLayout(this);
  column->addWidget(preview_, 0, Qt::AlignCenter);
  column->addLayout(make_row({content_, size, scale, nullptr, copy_button, save_button}));

  connect(content_, &QComboBox::activated, this, &ExportDialog::show_preview);
  connect(copy_button, &QPushButton::clicked, this, [this, &banner] {
    copy(banner, chosen(), workspace_.export_style());
    accept();
  });
  connect(save_button, &QPushButton::clicked, this, [this, &banner] {
    if (save(workspace_, banner, figure_, chosen(), workspace_.export_style(), this)) accept();
  });
  show_preview();
}

QComboBox* ExportDialog::add_remembered(const char* name, const QString& key,
                                        const QList<QPair<QString, QString>>& choices, const QString& usual) {
  QComboBox* combo = make_combo(name);
  combo->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  for (const auto& [text, value] : choices) combo->addItem(text, value);
  combo->setCurrentIndex(std::max(combo->findData(workspace_.settings().value(key, usual).toString()), 0));
  connect(combo, &QComboBox::activated, this, [this, combo, key] {
    workspace_.settings().setValue(key, combo->currentData());
    show_preview();
  });
  return combo;
}

Figure ExportDialog::chosen() const {
  const int choice = content_->currentData().toInt();
  if (choice == the_page) return figure_;
  return choice == the_slide ? figure_.slide() : figure_.only({choice});
}

void ExportDialog::show_preview() {
  ExportStyle style = workspace_.export_style();
  style.scale = devicePixelRatioF();
  QImage image = render_image(chosen(), style)
                     .scaled(preview_size * style.scale, Qt::KeepAspectRatio, Qt::SmoothTransformation);
  image.setDevicePixelRatio(style.scale);
  preview_->setPixmap(QPixmap::fromImage(image));
}

bool ExportDialog::save(Workspace& workspace, Banner& banner, const Figure& whole, const Figure& shown,
                        const ExportStyle& style, QWidget* parent) {
  const QStringList formats{tr("PNG picture (*.png)"), tr("SVG drawing (*.svg)"), tr("PDF document (*.pdf)"),
                            tr("HTML report (*.html)"), tr("CSV of the figures (*.csv)")};
  const bool is_part = shown.charts.size() == 1 && whole.charts.size() > 1;
  const QString file = workspace.ask_to_save(
      parent, tr("Export"), qt(shown.text.title) + (is_part ? " " + shown.charts[0].title : ""), formats);
  if (file.isEmpty()) return false;
  if (banner.attempt([&] {
        export_figure(export_kind(path_of(file)) == ExportKind::html ? whole : shown, style, path_of(file));
      }))
    banner.flash_saved(file);
  return true;
}

void ExportDialog::copy(Banner& banner, const Figure& figure, const ExportStyle& style) {
  QApplication::clipboard()->setImage(render_image(figure, style));
  banner.flash(tr("The picture is on the clipboard."));
}

}  // namespace breakeven::ui
