#include "ui/widgets/race_strip.h"

#include "core/explain/answer.h"
#include "core/reports/differences.h"
#include "ui/theme/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace breakeven::ui {

RaceStrip::RaceStrip() {
  setObjectName("strip");
  setLayout(make_row({nullptr}, 6));
  hide();
}

void RaceStrip::add(const Result& result, const std::optional<Change>& change) {
  constexpr std::size_t most = 5;
  if (const auto known = std::ranges::find(results_, result.id, &Result::id); known != results_.end()) {
    *known = result;
    rebuild();
    return;
  }
  if (results_.size() == most) {
    results_.erase(results_.begin());
    changes_.erase(changes_.begin());
  }
  results_.push_back(result);
  changes_.push_back(change);
  rebuild();
}

void RaceStrip::take_over(const RaceStrip& old) {
  results_ = old.results_;
  changes_ = old.changes_;
  rebuild();
}

void RaceStrip::show_current(const std::string& id) {
  for (int i = 0; i < std::ssize(results_); ++i)
    static_cast<QPushButton*>(layout()->itemAt(i)->widget())->setChecked(results_.at(i).id == id);
}

bool RaceStrip::has_other_than(const std::string& id) const {
  return std::ranges::any_of(results_, [&](const Result& result) { return result.id != id; });
}

void RaceStrip::rebuild() {
  qDeleteAll(findChildren<QPushButton*>());
  const Notes titles = differences_of(results_).titles;
  for (std::size_t i = 0; i < results_.size(); ++i) {
    const Answer answer = answer_of(results_[i], changes_[i]);
    const QString text = qt(shortened(worded(titles[i]), 34) + "\n" + shortened(worded(answer.brief), 34));
    QPushButton* button = make_button(QString(text).replace('&', "&&"),
                                      QByteArray("race") + QByteArray::number(static_cast<int>(i)),
                                      qt(title_of(results_[i])) + "\n" + qt(answer.headline), "race");
    button->setCheckable(true);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    button->setMaximumWidth(qRound(theme().em * 18));
    static_cast<QHBoxLayout*>(layout())->insertWidget(static_cast<int>(i), button, 100);
    connect(button, &QPushButton::clicked, this, [this, i] { emit chosen(results_[i], changes_[i]); });
  }
}

}  // namespace breakeven::ui
