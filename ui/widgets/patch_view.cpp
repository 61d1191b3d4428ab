#include "ui/widgets/patch_view.h"
#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QFontDatabase>
#include <QLabel>
#include <QPushButton>
#include <QTextBrowser>
#include <QVBoxLayout>
#include "core/basics/format.h"
#include "core/explain/tuning_sentences.h"
#include "core/platform/outputs.h"
#include "core/reports/tuning_report.h"
#include "ui/theme/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace breakeven::ui {

QString coloured_diff(const QString& text) {
  QString html;
  for (const QString& line : text.split('\n')) {
    const bool is_heading =
        line.startsWith("+++") || line.startsWith("---") || line.startsWith("@@") || line.startsWith('#');
    QString tint = "transparent";
    if (!is_heading && line.startsWith('+')) tint = theme().dark ? "#17402c" : "#d9f2e4";
    if (!is_heading && line.startsWith('-')) tint = theme().dark ? "#4a2326" : "#fbe0e0";
    html += QString("<div style='white-space: pre-wrap; color: %1; background-color: %2'>%3 </div>")
                .arg((is_heading ? theme().muted : theme().text).name(), tint, line.toHtmlEscaped());
  }
  const QString family = QFontDatabase::systemFont(QFontDatabase::FixedFont).family();
  return QString("<div style='font-family: \"%1\"; font-size: %2px'>%3</div>")
      .arg(family, QString::number(qRound(theme().em * 0.9)), html);
}

PatchView::PatchView(Workspace& workspace, Banner& banner)
    : workspace_(workspace),
      banner_(banner),
      view_(make_text_view("patchText", tr("What to change"))),
      copy_(make_button(tr("Copy"), "copyPatch")),
      save_(make_button(tr("Save…"), "savePatch", tr("Apply it in the script's folder, with patch -p1."))),
      ticks_(new QVBoxLayout),
      prove_(make_button(tr("Prove it with these ticks"), "proveTicks",
                         tr("Runs fresh trials of the new patch against the original."))) {
  setObjectName("patch");
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  QLabel* title = make_label(tr("What to change"), "section");
  title->setWordWrap(false);
  title->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
  column->addLayout(make_row({title, nullptr, copy_, save_}));
  column->addWidget(view_, 1);
  column->addLayout(ticks_);
  column->addLayout(make_row({prove_, nullptr}));
  prove_->hide();
  connect(prove_, &QPushButton::clicked, this, [this] { emit proof_requested(ticked()); });
  view_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  connect(copy_, &QPushButton::clicked, this, [this] {
    QApplication::clipboard()->setText(text_);
    banner_.flash(tr("The text is on the clipboard."));
  });
  connect(save_, &QPushButton::clicked, this, &PatchView::save);
  hide();
}

void PatchView::show_tuning(const Result& result, bool may_tick) {
  text_ = qt(what_to_change(result));
  const std::vector<std::uint8_t> diff = result.tuning.value_or(Tuning{}).patch.value_or(Patch{}).diff;
  diff_.assign(diff.begin(), diff.end());
  view_->setPlaceholderText(result.status == Status::running
                                ? tr("The changes appear here once they are proven.")
                                : tr("There is nothing to change."));
  view_->setHtml(text_.isEmpty() ? QString() : coloured_diff(text_));
  copy_->setEnabled(!text_.isEmpty());
  save_->setVisible(!diff_.empty());
  show_ticks(result, may_tick);
}

void PatchView::show_ticks(const Result& result, bool may_tick) {
  std::vector<TriedMove> offered = result.tuning.value_or(Tuning{}).moves;
  std::erase_if(offered, [&](const TriedMove& move) { return !may_tick || !can_be_ticked(result, move); });
  if (offered == offered_) return;
  offered_ = offered;
  qDeleteAll(findChildren<QWidget*>("tick"));
  qDeleteAll(findChildren<QWidget*>("tickRemark"));
  prove_->hide();
  for (const TriedMove& move : offered_) {
    auto* tick = new QCheckBox(tr("Also %1: %2× faster, but it changes what is learned")
                                   .arg(qt(move.title), qt(format_ratio(move.speedup.value_or(1)))));
    tick->setObjectName("tick");
    tick->setChecked(move.kept);
    ticks_->addWidget(tick);
    ticks_->addWidget(make_label(qt(move.remark), "muted", "tickRemark"));
    connect(tick, &QCheckBox::toggled, this, [this] {
      const auto ticks = findChildren<QCheckBox*>("tick");
      prove_->setVisible(!std::ranges::equal(ticks, offered_, {}, &QCheckBox::isChecked, &TriedMove::kept));
    });
  }
}

Names PatchView::ticked() const {
  const auto ticks = findChildren<QCheckBox*>("tick");
  Names names;
  for (qsizetype i = 0; i < ticks.size(); ++i) {
    if (ticks[i]->isChecked()) names.push_back(kind_of_move(offered_.at(i).name));
  }
  return names;
}

void PatchView::save() {
  const QString file = workspace_.ask_to_save(this, tr("Save the patch"), "faster", {tr("Patch (*.diff)")});
  if (!file.isEmpty() && banner_.attempt([&] { write_output(path_of(file), diff_); }))
    banner_.flash_saved(file);
}

}  // namespace breakeven::ui
