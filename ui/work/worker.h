#pragma once

#include <QObject>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "core/lab/lab.h"

namespace breakeven::ui {

struct Task {
  // Runs on the worker's thread. It may hand values to the window with Worker::post, and touch nothing else
  // of it.
  std::function<void(Lab&, Control&)> work;
  // These run on the window's thread. `ended` always comes last, after a failure or a stop too.
  std::function<void(const Stage&)> stage = [](const Stage&) {};
  std::function<void(const QString&)> failed = [](const QString&) {};
  std::function<void()> ended = [] {};
};

// The one long-lived thread that owns the Lab, and so does all of LibTorch's work. Tasks run in turn.
class Worker : public QObject {
  Q_OBJECT

 public:
  explicit Worker(std::unique_ptr<Backend> backend);
  ~Worker() override;

  std::shared_ptr<Control> submit(Task task);
  // Runs `action` on the window's thread, in order with the other posts, unless the worker is gone by then.
  void post(std::function<void()> action);
  // Runs `action` later, at a moment when no task is under way or has anything left to say. It takes the
  // place of one that still waits.
  void when_idle(const std::function<void()>& action);
  // Stops every task, and waits until what was measured is stored.
  void shut_down();

 signals:
  void noticed(const QString& text);
  void posted();

 private:
  void run(std::unique_ptr<Backend> backend);
  void deliver();

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::pair<Task, std::shared_ptr<Control>>> queue_;  // the first is in hand
  std::deque<std::function<void()>> mail_;                       // one for each `posted` on its way
  bool closing_ = false;
  std::function<void()> on_idle_;
  int unfinished_ = 0;  // tasks whose end the window has not heard of; for its thread alone
  std::thread thread_;
};

}  // namespace breakeven::ui
