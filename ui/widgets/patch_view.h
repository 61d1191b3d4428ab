#pragma once

#include <QFrame>
#include "core/measure/result.h"
#include "ui/widgets/banner.h"
#include "ui/work/workspace.h"

class QTextBrowser;
class QVBoxLayout;

namespace breakeven::ui {

// As rich text.
QString coloured_diff(const QString& text);

// What a tuning says to change, with Copy and Save. It never edits the user's file.
class PatchView : public QFrame {
  Q_OBJECT

 public:
  PatchView(Workspace& workspace, Banner& banner);
  // Another computer's short races say nothing about this one, so its moves cannot be ticked.
  void show_tuning(const Result& result, bool may_tick);

 signals:
  // The moves that the user wants in, although they change what is learned.
  void proof_requested(const breakeven::Names& ticked);

 private:
  void show_ticks(const Result& result, bool may_tick);
  [[nodiscard]] Names ticked() const;
  void save();

  Workspace& workspace_;
  Banner& banner_;
  QString text_;
  std::string diff_;
  QTextBrowser* view_;
  QPushButton* copy_;
  QPushButton* save_;
  QVBoxLayout* ticks_;
  QPushButton* prove_;
  std::vector<TriedMove> offered_;  // one for each tick
};

}  // namespace breakeven::ui
