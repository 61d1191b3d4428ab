#include "ui/widgets/run_controls.h"

#include <QProgressBar>

#include "ui/theme/qt_text.h"
#include "ui/widgets/parts.h"

namespace breakeven::ui {
namespace {

QString with_keys(const QString& text, const QKeySequence& keys) {
  return text + " (" + keys.toString(QKeySequence::NativeText) + ")";
}

}  // namespace

RunControls::RunControls(Workspace& workspace, Banner& banner, const QString& start_text, QObject* parent)
    : QObject(parent),
      workspace_(workspace),
      banner_(banner),
      buttons_(new QWidget),
      start_(make_button(start_text, "start", with_keys(tr("Start measuring"), Qt::CTRL | Qt::Key_R),
                         "primary")),
      pause_(make_button(
          {}, "pause",
          with_keys(tr("Pause between two rounds, so that no time is spoilt"), Qt::CTRL | Qt::Key_P))),
      stop_(
          make_button(tr("Stop"), "stop", with_keys(tr("Stop, and keep what was measured"), Qt::Key_Escape))),
      progress_(new QWidget),
      stage_(make_label({}, "muted", "stage")),
      bar_(new QProgressBar),
      skip_(make_button(tr("Skip"), "skip",
                        tr("Go on without tuning. The device may look slower than it is."))) {
  buttons_->setLayout(make_row({start_, pause_, stop_}));
  for (QPushButton* button : {pause_, stop_})
    button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
  QHBoxLayout* line = make_row({stage_, bar_, skip_}, 14);
  line->setStretch(1, 1);
  progress_->setLayout(line);
  progress_->setMinimumWidth(1);  // it gives way to the buttons beside it
  QSizePolicy policy = progress_->sizePolicy();
  policy.setRetainSizeWhenHidden(true);
  progress_->setSizePolicy(policy);
  stage_->setWordWrap(false);
  bar_->setRange(0, 1000);
  bar_->setTextVisible(false);
  skip_->hide();
  connect(start_, &QPushButton::clicked, this, &RunControls::start_requested);
  connect(pause_, &QPushButton::clicked, this, &RunControls::toggle_pause);
  connect(stop_, &QPushButton::clicked, this, &RunControls::stop);
  connect(skip_, &QPushButton::clicked, this, [this] {
    if (control_) control_->request_skip();
  });
  connect(&workspace, &Workspace::measuring_changed, this, &RunControls::update_state);
  update_state();
}

void RunControls::set_start_text(const QString& text) { start_->setText(text); }

bool RunControls::may_run() {
  if (workspace_.measuring() && !running())
    banner_.tell(Banner::Tone::warning, tr("Another page is measuring. Wait for it, or stop it first."));
  return !workspace_.measuring();
}

void RunControls::run(std::function<void(Lab&, Control&)> work) {
  if (!may_run()) return;
  banner_.hide();
  control_ =
      workspace_.worker().submit({std::move(work), [this](const Stage& stage) { show_progress(stage); },
                                  [this](const QString& why) { banner_.tell(Banner::Tone::error, why); },
                                  [this] {
                                    control_.reset();
                                    workspace_.set_measuring(false);
                                    emit ended();
                                  }});
  show_progress({note_from(tr("Starting")), 0});
  workspace_.set_measuring(true);
}

void RunControls::toggle_pause() {
  if (!control_) return;
  control_->request_pause(!control_->paused());
  stage_->setText(paused() ? tr("Paused") : tr("Going on"));
  update_state();
}

void RunControls::stop() {
  if (!control_) return;
  control_->request_stop();
  stage_->setText(tr("Stopping"));
  update_state();
}

// The bar never animates by itself, which would take time from the training.
void RunControls::show_progress(const Stage& stage) {
  if (paused() || (control_ && control_->stopping())) return;
  stage_->setText(qt(stage.text));
  if (stage.fraction) bar_->setValue(qRound(*stage.fraction * 1000));
  skip_->setVisible(stage.skippable);
}

void RunControls::update_state() {
  const bool had_focus = buttons_->isAncestorOf(buttons_->window()->focusWidget());
  const bool switched = start_->isHidden() != running();
  if (switched && running()) buttons_->setMinimumHeight(start_->height());
  start_->setHidden(running());
  start_->setEnabled(!workspace_.measuring());
  for (QPushButton* button : {pause_, stop_}) {
    button->setHidden(!running());
    button->setEnabled(running() && !control_->stopping());
  }
  pause_->setText(paused() ? tr("Resume") : tr("Pause"));
  progress_->setHidden(!running());
  if (!running()) skip_->hide();
  if (switched && had_focus) (running() ? pause_ : start_)->setFocus();
  emit state_changed();
}

}  // namespace breakeven::ui
