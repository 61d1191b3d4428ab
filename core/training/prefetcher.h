#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace breakeven {

// Runs tasks on worker threads and hands their results back in the order given. Used from one thread.
template <typename T>
class Prefetcher {
 public:
  // Each worker calls `on_start` once.
  Prefetcher(std::size_t workers, const std::function<void()>& on_start) {
    for (std::size_t i = 0; i < workers; ++i) {
      threads_.emplace_back([this, on_start] {
        on_start();
        work();
      });
    }
  }
  Prefetcher(const Prefetcher&) = delete;
  Prefetcher& operator=(const Prefetcher&) = delete;
  ~Prefetcher() {
    {
      const std::scoped_lock lock(mutex_);
      closing_ = true;
    }
    wake_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  // Two batches for each worker, as PyTorch's DataLoader keeps.
  [[nodiscard]] bool has_room() const { return results_.size() < 2 * threads_.size(); }

  void add(std::function<T()> function) {
    std::packaged_task<T()> task(std::move(function));
    results_.push_back(task.get_future());
    {
      const std::scoped_lock lock(mutex_);
      tasks_.push_back(std::move(task));
    }
    wake_.notify_one();
  }

  // Waits for the oldest result, and rethrows what its task threw.
  T take() {
    std::future<T> result = std::move(results_.front());
    results_.pop_front();
    return result.get();
  }

 private:
  void work() {
    for (;;) {
      std::unique_lock lock(mutex_);
      wake_.wait(lock, [&] { return closing_ || !tasks_.empty(); });
      if (closing_) return;
      std::packaged_task<T()> task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      task();
    }
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::packaged_task<T()>> tasks_;
  bool closing_ = false;
  std::deque<std::future<T>> results_;
  std::vector<std::thread> threads_;
};

}  // namespace breakeven
