#include "core/data/catalog.h"

#include <algorithm>
#include <array>

#include "core/basics/text.h"
#include "core/platform/files.h"
#include "core/platform/system.h"

namespace breakeven {
namespace {

std::vector<RemoteFile> idx_files(const std::array<const char*, 4>& checksums) {
  return {{"train-images-idx3-ubyte.gz", checksums[0]},
          {"train-labels-idx1-ubyte.gz", checksums[1]},
          {"t10k-images-idx3-ubyte.gz", checksums[2]},
          {"t10k-labels-idx1-ubyte.gz", checksums[3]}};
}

bool has_all_files(const NamedSet& set, const std::filesystem::path& folder) {
  std::error_code error;
  return !folder.empty() && std::ranges::all_of(set.files, [&](const RemoteFile& file) {
    return std::filesystem::exists(folder / file.name, error);
  });
}

}  // namespace

const std::vector<NamedSet>& named_sets() {
  static const std::vector<NamedSet> sets{
      {.key = "mnist",
       .title = "MNIST",
       .credit = Note("MNIST is by Yann LeCun, Corinna Cortes and Christopher Burges."),
       .download_size = Note("12 MB"),
       .mirrors = {"https://ossci-datasets.s3.amazonaws.com/mnist/",
                   "https://storage.googleapis.com/cvdf-datasets/mnist/"},
       .files = idx_files({"f68b3c2dcbeaaa9fbdd348bbdeb94873", "d53e105ee54ea40749a09fcbcd1e9432",
                           "9fb629c4189551a2d022fa330f9573f3", "ec29112dd5afa0611ce80d1b7f02629c"})},
      {.key = "fashion-mnist",
       .title = "Fashion-MNIST",
       .credit =
           Note("Fashion-MNIST is by Han Xiao, Kashif Rasul and Roland Vollgraf (Zalando SE, MIT licence)."),
       .download_size = Note("31 MB"),
       .class_names = {as_term("T-shirt/top"), as_term("Trouser"), as_term("Pullover"), as_term("Dress"),
                       as_term("Coat"), as_term("Sandal"), as_term("Shirt"), as_term("Sneaker"),
                       as_term("Bag"), as_term("Ankle boot")},
       .mirrors = {"https://raw.githubusercontent.com/zalandoresearch/fashion-mnist/master/data/fashion/",
                   "http://fashion-mnist.s3-website.eu-central-1.amazonaws.com/"},
       .files = idx_files({"8d4fb7e6c68d591d4c3dfef9ec88bf0d", "25c81989df183df01b3e8a0aad5dffbe",
                           "bef4ecab320f06d8554ea6380940ec79", "bb300cfdad3c16e7a12a480ee83cd310"}),
       .system_folder = "/usr/share/datasets/fashion-mnist",
       .pixel_sum = 3'431'114'169},
      {.key = "cifar-10",
       .title = "CIFAR-10",
       .credit = Note("CIFAR-10 is by Alex Krizhevsky, Vinod Nair and Geoffrey Hinton."),
       .download_size = Note("170 MB"),
       .class_names = {as_term("airplane"), as_term("automobile"), as_term("bird"), as_term("cat"),
                       as_term("deer"), as_term("dog"), as_term("frog"), as_term("horse"), as_term("ship"),
                       as_term("truck")},
       .mirrors = {"https://www.cs.toronto.edu/~kriz/", "https://cave.cs.toronto.edu/kriz/"},
       .files = {{"cifar-10-binary.tar.gz", "c32a1d4ab5d03f1284b67883e8d87530"}}},
  };
  return sets;
}

const NamedSet* find_named_set(std::string_view key) {
  const auto found = std::ranges::find(named_sets(), lower(key), &NamedSet::key);
  return found == named_sets().end() ? nullptr : &*found;
}

bool is_at_hand(const NamedSet& set) {
  return has_all_files(set, set.system_folder) || has_all_files(set, cache_folder() / set.key);
}

// A distribution packs its archives anew, so the published checksums hold for downloads only.
std::filesystem::path obtain(const NamedSet& set, const Control& control) {
  if (has_all_files(set, set.system_folder)) return set.system_folder;
  DownloadPlan plan{.mirrors = set.mirrors, .files = set.files, .folder = cache_folder() / set.key};
  if (const auto mirror = os::variable("BREAKEVEN_MIRROR")) {
    plan.mirrors = {*mirror + (mirror->ends_with('/') ? "" : "/") + set.key + "/"};
  }
  download(plan, control);
  return plan.folder;
}

}  // namespace breakeven
