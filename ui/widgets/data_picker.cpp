#include "ui/widgets/data_picker.h"

#include <QComboBox>
#include <QDir>
#include <QProgressBar>

#include "core/basics/format.h"
#include "core/data/catalog.h"
#include "ui/charts/painting.h"
#include "ui/theme/qt_text.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/setting_editor.h"

namespace breakeven::ui {

DataPicker::DataPicker(Workspace& workspace)
    : workspace_(workspace),
      combo_(make_combo("data")),
      busy_(new QWidget),
      stage_(make_label({}, "muted")),
      bar_(new QProgressBar) {
  setObjectName("dataPreview");
  combo_->setAccessibleName(tr("Data"));
  setFixedHeight(qRound(theme().em * 3.4));
  combo_->setToolTip(
      tooltip(tr("What to train on. You can also drop a file, a folder or an archive on the window.")));
  QToolButton* cancel = make_tool_button(tr("Cancel"), "cancelLoading", tr("Stop loading."), "link");
  stage_->setWordWrap(false);
  bar_->setTextVisible(false);
  auto* column = new QVBoxLayout(busy_);
  column->setContentsMargins(0, 6, 0, 12);
  column->addLayout(make_row({stage_, nullptr, cancel}));
  column->addWidget(bar_);
  setLayout(make_row({busy_}));
  busy_->hide();
  connect(combo_, &QComboBox::activated, this, &DataPicker::choose);
  connect(cancel, &QToolButton::clicked, this, [this] {
    if (loading_) loading_->request_stop();
  });
}

void DataPicker::fill_combo() {
  combo_->clear();
  combo_->addItem(kind_ == Kind::text     ? tr("Built-in text (synthetic)")
                  : kind_ == Kind::random ? tr("Random inputs (synthetic)")
                                          : tr("Built-in digits (synthetic)"),
                  "builtin");
  for (const NamedSet& set : named_sets()) {
    if (kind_ == Kind::text) break;
    combo_->addItem(
        is_at_hand(set) ? qt(set.title) : tr("%1 (download %2)").arg(qt(set.title), qt(set.download_size)),
        qt(set.key));
  }
  if (!own_path_.empty()) combo_->addItem(QDir(qt(own_path_)).dirName(), qt(own_path_));
  combo_->insertSeparator(combo_->count());
  combo_->addItem(tr("Open a file…"), false);
  if (kind_ != Kind::text) combo_->addItem(tr("Open a folder…"), true);
  combo_->setCurrentIndex(combo_->findData(qt(source_), Qt::UserRole, Qt::MatchFixedString));
}

void DataPicker::choose(int index) {
  const QVariant item = combo_->itemData(index);
  const QString source =
      item.typeId() != QMetaType::Bool ? item.toString()
      : item.toBool()
          ? workspace_.ask_for_folder(this, tr("Open a folder of pictures or of data files"))
          : workspace_.ask_to_open(
                this, kind_ == Kind::text ? tr("Open a text") : tr("Open a file or an archive of images"));
  if (source.isEmpty()) {
    fill_combo();
  } else {
    open(source.toStdString(), true);
  }
}

void DataPicker::set_kind(Kind kind) {
  const Kind before = std::exchange(kind_, kind);
  if (before == kind) return;
  if (before == Kind::text || kind == Kind::text) {
    ++request_;
    source_ = own_path_ = "";
    shape_.reset();
  }
  fill_combo();
  update();
}

void DataPicker::set_encoding(const std::string& encoding) {
  if (encoding_ == encoding) return;
  encoding_ = encoding;
  if (!source_.empty() && is_data_path(source_)) open(std::exchange(source_, {}), false);
}

void DataPicker::open(const std::string& source, bool by_user) {
  if (!by_user && source == source_) return;
  if (loading_) loading_->request_stop();
  const int request = ++request_;
  const std::string before = shape_ ? source_ : "builtin";
  source_ = source;
  if (is_data_path(source)) own_path_ = source;
  shape_.reset();
  preview_ = {};
  fill_combo();
  busy_->hide();
  update();
  emit changed();
  if (const NamedSet* set = find_named_set(source); !by_user && set != nullptr && !is_at_hand(*set)) return;

  Experiment experiment = default_experiment(kind_ == Kind::text ? Workload::transformer : Workload{});
  experiment.data = source;
  experiment.encoding = encoding_;
  stage_->setText(tr("Waiting…"));
  bar_->reset();
  busy_->show();
  loading_ =
      workspace_.worker().submit({[=, this](Lab& lab, Control& control) {
                                    workspace_.worker().post([=, this, set = lab.data(experiment, control)] {
                                      if (request == request_) loaded(source, *set, by_user);
                                    });
                                  },
                                  [this](const Stage& stage) {
                                    stage_->setText(qt(stage.text));
                                    bar_->setValue(qRound(stage.fraction.value_or(0) * 100));
                                  },
                                  [=, this](const QString& why) {
                                    if (request == request_) emit failed(why);
                                  },
                                  [=, this] {
                                    if (request != request_) return;
                                    busy_->hide();
                                    if (shape_ || !by_user) return;
                                    if (own_path_ == source) own_path_.clear();
                                    open(before, false);
                                  }});
}

void DataPicker::loaded(const std::string& source, const Dataset& set, bool by_user) {
  shape_ = set.shape();
  preview_ = RaceCharts::data_preview(set);
  const QString size = set.train.channels > 1 ? tr("%1×%2 pixels in colour") : tr("%1×%2 pixels");
  const QString how = kind_ == Kind::text
                          ? qt(about(term(set.name), sentences(set.reading)))
                          : tr("%1: %2 of %3, %4. %5")
                                .arg(qt(term(set.name)), qt(Note("{images:#image}", set.train.count)),
                                     size.arg(set.train.height).arg(set.train.width),
                                     set.classes > 0 ? tr("with labels") : tr("without labels"),
                                     paragraph_of(qt(set.reading)));
  setToolTip(tooltip(how));
  fill_combo();
  update();
  emit changed();
  if (by_user && source != "builtin") emit read(how);
}

void DataPicker::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  ChartSpec preview = preview_;
  if (kind_ == Kind::random && source_ == "builtin")
    preview = {.passages = {{{}, tr("They time a model, but there is nothing in them to learn.")}}};
  if (!has_axes(preview)) paint_without_axes(painter, rect(), preview, theme());
}

}  // namespace breakeven::ui
