#include "core/data/content.h"

#include <array>

#include "core/basics/encoding.h"
#include "core/basics/text.h"
#include "core/data/archive_reader.h"

namespace breakeven {

bool looks_like_idx(std::string_view start) {
  return start.size() >= 4 && start[0] == 0 && start[1] == 0 && start[2] >= 8 && start[2] <= 14 &&
         start[2] != 10;
}

bool is_web_page(std::string_view start) {
  const std::string text = lower(trim(decode_text(start)));
  return text.starts_with("<!doctype") || text.starts_with("<html") || text.starts_with("<?xml") ||
         text.starts_with("<head");
}

std::optional<Note> foreign_content(std::string_view start, const std::string& encoding) {
  using namespace std::string_view_literals;
  const Note unpack = Note("content:unpack-open-folder");
  const Note convert = Note("content:save-images-idx");
  struct Known {
    std::string_view magic;
    Note what;
    Note remedy;
  };
  const std::array known{
      Known{"7z\xBC\xAF", Note("content:7zip-archive"), unpack},
      Known{"Rar!", Note("content:rar-archive"), unpack},
      Known{"\x80\x02", Note("content:pickle"), Note("content:no-pickles")},
      Known{"\x80\x03", Note("content:pickle"), Note("content:no-pickles")},
      Known{"\x80\x04", Note("content:pickle"), Note("content:no-pickles")},
      Known{"\x80\x05", Note("content:pickle"), Note("content:no-pickles")},
      Known{"PAR1", Note("content:parquet-file"), convert},
      Known{"\x89HDF", Note("content:hdf5-file"), convert},
      Known{"MATLAB ", Note("content:matlab-file"), convert},
      Known{"\x89PNG", Note("content:single-png-picture"), Note("content:open-class-folders")},
      Known{"\xFF\xD8\xFF", Note("content:single-jpeg-picture"), Note("content:open-class-folders")},
      Known{"\xD0\xCF\x11\xE0", Note("content:excel-workbook"), Note("content:save-sheet-csv")},
      Known{"\0\5\x16\7"sv, Note("content:macos-companion-file"), Note("content:open-file-same")},
      Known{"version https://git-lfs", Note("content:git-lfs-pointer"), Note("content:fetch-real-file")},
  };
  if (start.empty()) return Note("content:empty-download-copy");
  if (looks_like_array(start)) return std::nullopt;
  for (const Known& kind : known) {
    if (start.starts_with(kind.magic)) return Note("list:spaced", Notes{kind.what, kind.remedy});
  }
  if (looks_like_archive(start)) return Note("list:spaced", Notes{Note("content:archive"), unpack});
  const std::string text(trim(decode_text(start, encoding)));
  if (is_web_page(start)) {
    return Note("content:web-page-probably");
  }
  if (text.starts_with('{')) return Note("list:spaced", Notes{Note("content:json-file-not"), convert});
  if (contains(text, "\0"sv)) return Note("list:spaced", Notes{Note("content:neither-idx-nor"), convert});
  return std::nullopt;
}

}  // namespace breakeven
