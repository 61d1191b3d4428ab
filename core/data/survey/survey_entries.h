#pragma once

#include "core/data/bytes/items.h"
#include "core/data/problems.h"
#include "core/data/splits.h"

// What each file turns out to be, and which labels go with which images.
namespace breakeven {

struct Entry {
  enum class Kind : std::uint8_t { other, images, labels, table, cifar, picture, archive };

  Item item;
  std::string name;  // in lower case; that of an array in an .npz file begins with that file's
  SplitName split = SplitName::none;
  Kind kind = Kind::other;
  std::int64_t count = 0;
  std::size_t fingerprint = 0;  // of its start, after unpacking
  Note problem;                 // why it holds no images
  Problem problem_kind = Problem::other;

  void set_problem(const InputError& error) {
    problem = error.note();
    problem_kind = problem_of(error);
  }
  [[nodiscard]] DataError error() const { return {problem_kind, problem}; }

  // What stands before "images" or "labels": "emnist-digits-train-".
  [[nodiscard]] std::optional<std::string> prefix(std::string_view word) const;
};
using Entries = std::vector<Entry>;

// Tables are looked for only if an encoding is given, which may be empty. An .npz file gives its arrays.
Entries inspect(const Items& items, const std::optional<std::string>& encoding, const Control& control);

// Those that are wanted, without copies.
Entries distinct(const Entries& entries, const std::function<bool(const Entry&)>& wanted);

std::optional<Item> labels_for(const Entry& images, const Entries& entries);

}  // namespace breakeven
