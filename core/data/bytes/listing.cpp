#include "core/data/bytes/listing.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/basics/errors.h"
#include "core/basics/limits.h"
#include "core/basics/text.h"
#include "core/data/bytes/archive_reader.h"
#include "core/platform/files.h"
#include "core/platform/system.h"

namespace breakeven {
namespace {

namespace fs = std::filesystem;

bool is_hidden(std::string_view name) {
  return (name.starts_with('.') && name != "." && name != "..") || name == "__MACOSX";
}

void count_file(const std::string& place, std::int64_t count, const Control& control) {
  control.throw_if_stopping();
  if (count > limits::files)
    refuse("{file} holds more than {limit:count} files. Choose the data set's own folder or file.", place,
           limits::files);
  if (count % 4096 == 0) control.report({Note("Looking through {files:#file}", count)});
}

Items by_path(Items items) {
  std::ranges::stable_sort(items, {}, &Item::path);
  return items;
}

// Paths from here on are without links, and end in a slash where they name folders.
std::string folder_above(std::string_view path) {
  if (path.ends_with('/')) path.remove_suffix(1);
  return std::string(path.substr(0, path.rfind('/') + 1));
}

// Whether a link in the folder `from` leads to files that a walk from `top` finds anyway, under their own
// class.
bool leads_back(const std::string& from, const std::string& target, const std::string& top) {
  return from.starts_with(target) || (target.starts_with(top) && from.starts_with(folder_above(target)));
}

std::string real_folder(const fs::path& folder) {
  std::string path = utf8(real_path(fs::absolute(folder)) / "");
  if (os::is_windows) std::ranges::replace(path, '\\', '/');
  return path;
}

// Without "." and "..", as far as they can be resolved.
std::string plain_path(std::string_view path) {
  std::vector<std::string_view> steps;
  for (std::size_t start = 0; start < path.size();) {
    const std::string_view step = path.substr(start, path.find('/', start) - start);
    start += step.size() + 1;
    if (step == ".." && !steps.empty() && steps.back() != "..") {
      steps.pop_back();
    } else if (!step.empty() && step != ".") {
      steps.push_back(step);
    }
  }
  return fmt::format("{}", fmt::join(steps, "/"));
}

struct Member {
  std::int64_t place = 0;
  std::optional<std::string> target;  // of a symbolic link
};
using Members = std::map<std::string, Member>;

// Of a path that is stored twice, the later counts.
Members list_members(const Item& archive, const Control& control) {
  const std::string name = archive.name();
  Members members;
  ArchiveReader reader(archive, control);
  while (reader.next()) {
    count_file(name, reader.place() + 1, control);
    const auto file = reader.file();
    if (!file) continue;
    const std::string path = plain_path(file->path);
    Member member{reader.place()};
    if (file->kind == ArchiveFile::Kind::symbolic_link)
      member.target = plain_path(folder_above(path) + file->target);
    if (file->kind == ArchiveFile::Kind::hard_link) {
      const auto first = members.find(plain_path(file->target));
      if (first != members.end()) member = first->second;
    }
    members[path] = member;
  }
  return members;
}

// A link to a file that the archive lacks keeps its own place, and so reads as an empty file.
std::int64_t place_of_content(const Members& members, const Member* member) {
  constexpr int longest_chain = 8;
  for (int step = 0; step < longest_chain && member->target && members.contains(*member->target); ++step)
    member = &members.at(*member->target);
  return member->place;
}

}  // namespace

Items files_under(const fs::path& folder, int depth, const Control& control) {
  Items files;
  std::error_code error;
  std::int64_t visited = 0;
  std::vector<std::string> way{real_folder(folder)};  // the folders that the walk is in
  constexpr auto options =
      fs::directory_options::skip_permission_denied | fs::directory_options::follow_directory_symlink;
  for (fs::recursive_directory_iterator it(folder, options, error), end; !error && it != end;
       it.increment(error)) {
    Item item{utf8(it->path())};
    const bool hidden = is_hidden(item.file_name());
    if (hidden || it.depth() >= depth) it.disable_recursion_pending();
    if (std::error_code ignored; !hidden && it->is_regular_file(ignored)) {
      files.push_back(std::move(item));
    } else if (it.recursion_pending() && it->is_directory(ignored)) {
      way.resize(it.depth() + 1);
      const std::string target = real_folder(it->path());
      const bool linked = folder_above(target) != way.back() || it->is_symlink(ignored);
      const auto returns = [&](const std::string& from) { return leads_back(from, target, way.front()); };
      const auto encloses = [&](const std::string& from) { return from.starts_with(target); };
      if (linked && (returns(way.back()) || std::ranges::any_of(way, encloses)))
        it.disable_recursion_pending();
      way.push_back(target);
    }
    count_file(utf8(folder), ++visited, control);
  }
  return by_path(std::move(files));
}

Items members_of(const Item& archive, const Control& control) {
  const auto whole = std::make_shared<const Item>(archive);
  const std::string name = archive.name();
  const Members members = list_members(archive, control);
  Items files;
  std::int64_t visited = 0;
  const auto add = [&](const std::string& path, const Member& member) {
    count_file(name, ++visited, control);
    if (std::ranges::none_of(split(path, '/'), is_hidden))
      files.push_back({path, whole, place_of_content(members, &member)});
  };
  for (const auto& [path, member] : members) {
    if (!member.target) {
      add(path, member);
      continue;
    }
    const std::string folder = *member.target + "/";
    if (member.target->empty()) continue;  // the archive's own top
    auto inner = members.lower_bound(folder);
    const auto is_inside = [&] { return inner != members.end() && inner->first.starts_with(folder); };
    if (!is_inside()) add(path, member);
    if (leads_back(folder_above(path), folder, "")) continue;
    for (; is_inside(); ++inner) add(path + "/" + inner->first.substr(folder.size()), inner->second);
  }
  return by_path(std::move(files));
}

}  // namespace breakeven
