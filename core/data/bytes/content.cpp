#include "core/data/bytes/content.h"

#include <array>

#include "core/basics/encoding.h"
#include "core/basics/text.h"
#include "core/data/bytes/archive_reader.h"
#include "core/network/http.h"

namespace breakeven {

bool looks_like_idx(std::string_view start) {
  return start.size() >= 4 && start[0] == 0 && start[1] == 0 && start[2] >= 8 && start[2] <= 14 &&
         start[2] != 10;
}

Note empty_file(const std::string& file) { return Note("{file} is empty. Download or copy it again.", file); }

Note excel_workbook(const std::string& file) {
  return Note("{file} is an Excel workbook. Save the sheet as CSV.", file);
}

std::optional<Note> foreign_content(const std::string& file, std::string_view start,
                                    const std::string& encoding) {
  using namespace std::string_view_literals;
  if (start.empty()) return empty_file(file);
  if (looks_like_array(start)) return std::nullopt;
  if (start.starts_with("7z\xBC\xAF"))
    return Note("{file} is a 7-Zip archive. Unpack it and open the folder.", file);
  if (start.starts_with("Rar!")) return Note("{file} is a RAR archive. Unpack it and open the folder.", file);
  if (start.size() > 1 && start[0] == '\x80' && start[1] >= 2 && start[1] <= 5)
    return Note(
        "{file} is a Python pickle, which could run code when read. Save the arrays with numpy.savez, or for "
        "CIFAR take the binary version.",
        file);
  if (start.starts_with("PAR1"))
    return Note("{file} is a Parquet file. Save the images as .npz, CSV, or pictures in folders.", file);
  if (start.starts_with("\x89HDF"))
    return Note("{file} is an HDF5 file. Save the images as .npz, CSV, or pictures in folders.", file);
  if (start.starts_with("MATLAB "))
    return Note("{file} is a MATLAB file. Save the images as .npz, CSV, or pictures in folders.", file);
  if (looks_like_png(start))
    return Note(
        "{file} is a single PNG picture. Open the folder that holds a folder of pictures for each class.",
        file);
  if (looks_like_jpeg(start))
    return Note(
        "{file} is a single JPEG picture. Open the folder that holds a folder of pictures for each class.",
        file);
  if (start.starts_with("\xD0\xCF\x11\xE0")) return excel_workbook(file);
  if (start.starts_with("\0\5\x16\7"sv))
    return Note("{file} is a macOS companion file. Open the file of the same name without '._'.", file);
  if (start.starts_with("version https://git-lfs"))
    return Note("{file} is a Git LFS pointer. Fetch the real file with 'git lfs pull'.", file);
  if (looks_like_archive(start))
    return Note("{file} is an archive that cannot be read from here. Unpack it and open the folder.", file);
  if (is_web_page(start))
    return Note("{file} is a web page, probably an error page saved in place of the data. Download it again.",
                file);
  const std::string text(trim(decode_text(start, encoding)));
  if (text.starts_with('{'))
    return Note(
        "{file} is a JSON file, not a data set. Save the images as .npz, CSV, or pictures in folders.", file);
  if (contains(text, "\0"sv))
    return Note(
        "{file} is neither an array of images nor a table of text. Name its encoding with --encoding if it "
        "is one. Save the images as .npz, CSV, or pictures in folders.",
        file);
  return std::nullopt;
}

}  // namespace breakeven
