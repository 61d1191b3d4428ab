#include "core/wording/phrases.h"

namespace breakeven {

// NOLINTNEXTLINE(readability-function-size): a table
Phrases picture_phrases() {
  return {
      {"picture:reading", "Reading {:#picture}"},
      {"picture:classes", "{:#picture}, with the class of each from its folder."},
      {"picture:none-readable", "No picture in {} can be read; {} is one of them."},
      {"picture:damaged", "Skipped {:#damaged or oversized picture}, such as {:and}."},
      {"picture:scaled", "{:#picture} had another size, and were cropped and scaled to {}×{}."},
      {"picture:strays", "Left out {:#picture} that lay outside the set's folders."},
      {"picture:names-not-utf8",
       "The folders' names are not UTF-8, so their letters show as codes. Name their encoding, as in "
       "--encoding gbk."},
      {"picture:classes-from-names", "{:#picture}, with the class of each from its file's name."},
      {"picture:classes-from-table", "{:#picture}, with the class of each from {}."},
      {"picture:without-labels",
       "{:#picture} without labels: no folders, file names or table give their classes."},
      {"picture:the-folder", "the folder {:quoted}"},
      {"picture:held-out-from", "{:#held-out picture} from {}."},
      {"picture:split-left-out", "Nothing is held out from {}: {}"},
      {"picture:of-unknown-classes", "Left out {:#test picture} of classes that no training picture has."},
      {"picture:has-no-labels", "its pictures have no labels."},
      {"picture:masks", "Left out {:#mask}, since masks mark regions of other pictures and are no class."},
      {"picture:set-upright", "Turned {:#picture} upright, by the orientation in EXIF."},
      {"picture:ink-in-alpha",
       "In {:#picture} only the transparency holds the drawing, so it was laid on black, with dark ink as "
       "white."},
      {"picture:formats-left-out",
       "Left out {:#picture} in formats that are not read, such as {}. Convert them to PNG to use them."},
      {"picture:format-not-read",
       "{} holds {:#picture} in the format {}, which is not read. Convert them to PNG or JPEG."},
      {"picture:folders-need-encoding",
       "{} has folders whose names are not UTF-8, such as {:quoted}, so splits cannot be told from classes. "
       "Name their encoding, as in --encoding gbk."},
      {"labels:and-more", "{} and {:#more table}"},
      {"labels:too-large",
       "{} is past the limit for a table of labels, which is {:count} cells and {:bytes}. Keep only the "
       "pictures' names and their labels."},
      {"labels:no-column",
       "{} lists pictures, but no column gives their classes. Add one that is named 'label'."},
      {"labels:several-classes",
       "{}, line {:count}: a picture has several classes, and a race needs one for each. Add a column named "
       "'label' with one class, and list each picture once."},
      {"labels:are-quantities",
       "{}: the column {:quoted} holds quantities such as {:quoted}, and no classes. Add a column named "
       "'label' with a class for each picture."},
      {"labels:word-among-numbers",
       "{}, line {:count}: the label {:quoted} is no number, though the others are. Correct it, or remove "
       "the row."},
      {"labels:not-among-classes",
       "The label {:quoted} is none of the first table's classes. Give all tables the same classes."},
      {"labels:fits-two-pictures",
       "{}, line {:count}: {:quoted} could be {} or {}. Write each picture's folder and ending into the "
       "table, or move one of them away."},
      {"labels:rows-without-label", "Left out {:#row} of {} without a label, the first in line {:count}."},
      {"labels:rows-without-picture",
       "Left out {:#row} of {} whose picture was not found, the first in line {:count}: {:quoted}."},
      {"labels:pictures-without-row",
       "Left out {:#other picture}, for which no table gives a label that is used."},
      {"labels:in-other-format",
       "If {} holds the labels, save it as CSV, with a picture's name and its label in each row."},
      {"labels:pictures-not-found",
       "{} lists pictures such as {:quoted}, but none of them lies in or near its folder. Put the pictures "
       "beside it, or open the folder that holds both."},
      {"labels:pictures-in-other-format",
       "{} lists pictures such as {:quoted}, in a format that is not read. Convert them to PNG or JPEG."},
  };
}

}  // namespace breakeven
