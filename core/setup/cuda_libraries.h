#pragma once

#include "core/network/remote_archive.h"
#include "core/protocol/devices.h"

// Add CUDA: conda-forge's CUDA build of this package's LibTorch, unpacked into the user's data folder. A copy
// of breakeven-helper there finds those libraries before the package's own.
namespace breakeven {

constexpr const char* cuda_terms = "https://docs.nvidia.com/cuda/eula/";
constexpr const char* cudnn_terms =
    "https://docs.nvidia.com/deeplearning/cudnn/backend/latest/reference/eula.html";

struct CudaOffer {
  std::int64_t version = 0;  // 12 or 13
  std::vector<RemoteArchive> archives;
  std::string id;  // changes with the list

  [[nodiscard]] std::int64_t bytes() const { return bytes_of(archives); }
};

// Only a package has the lists.
std::optional<CudaOffer> cuda_offer(std::int64_t version);
// The one that suits a card which the list says cannot be used for want of CUDA.
std::optional<CudaOffer> cuda_offer(const DeviceList& devices);

// The folder of the libraries, if they were added for this version of Breakeven.
std::optional<std::filesystem::path> added_cuda();
// Whether anything of it takes room: that, an older version's, or part of a download.
bool has_cuda_files();

// Downloads into a folder, from which other computers can add it.
void save_cuda(const CudaOffer& offer, const std::filesystem::path& folder, Control& control);
// From such a folder, or else from the network. Until it has worked, nothing changes but the downloads.
void add_cuda(const CudaOffer& offer, const std::optional<std::filesystem::path>& source, Control& control);
void remove_cuda();

}  // namespace breakeven
