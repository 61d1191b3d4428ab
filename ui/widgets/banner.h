#pragma once

#include <QFrame>
#include <functional>

class QLabel;
class QPushButton;
class QTimer;

namespace breakeven::ui {

// A message in place of a modal box. It stays until it is dismissed or replaced.
class Banner : public QFrame {
  Q_OBJECT

 public:
  enum class Tone : std::uint8_t { info, warning, error };

  explicit Banner(QWidget* parent = nullptr);
  void tell(Tone tone, const QString& text, const QString& action = {},
            std::function<void()> on_action = nullptr);
  // Goes away by itself.
  void flash(const QString& text, const QString& action = {}, std::function<void()> on_action = nullptr);
  // Says for a moment that a file was written, and offers to show it.
  void flash_saved(const QString& file);
  // Runs something that may be refused, and shows the reason if it is.
  bool attempt(const std::function<void()>& action);

 private:
  QLabel* text_;
  QPushButton* action_;
  QTimer* fade_;
  std::function<void()> on_action_;
};

}  // namespace breakeven::ui
