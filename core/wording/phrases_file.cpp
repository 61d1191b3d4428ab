#include "core/wording/phrases.h"

namespace breakeven {

// NOLINTNEXTLINE(readability-function-size): a table
Phrases file_phrases() {
  return {
      {"file:setting-of-newer",
       "The setting {} = {} is from a newer Breakeven. This one can show the result, but not run it."},
      {"output:is-input",
       "{} is one of the files that Breakeven has read, so it is not replaced. Choose another name."},
      {"output:side-file-exists",
       "The script needs to write {} beside it, but that file exists and is not Breakeven's. Give the script "
       "another name, or put it in another folder."},
      {"output:in-folder-of-data",
       "{} lies in the folder of the data, so it is not replaced. Choose another name."},
      {"output:in-own-folder",
       "{} lies in the folder where Breakeven keeps its library and settings, so it is not replaced. Choose "
       "another name."},
      {"json:text", "text in quotes"},
      {"json:flag", "true or false"},
      {"json:number", "a number"},
      {"json:list", "a list in [ ]"},
      {"json:record", "a record in { }"},
      {"json:nested-more-levels", "It is nested more than {} levels deep."},
      {"json:record-more-keys", "A record has more than 1,000 keys."},
      {"json:key-given-twice", "The key {:quoted} is given twice. Keep one."},
      {"json:empty", "It is empty."},
      {"json:zero-bytes", "This is not valid JSON: it holds zero bytes."},
      {"json:holds-more-values", "It holds more values than the limit of 30 million numbers."},
      {"json:holds-more-losses", "It holds more losses than the limit of {:count}."},
      {"json:path-write-each", " In a path, write / or \\\\ for each \\."},
      {"json:last-comma", " Remove the comma after the last entry."},
      {"json:not-valid", "This is not valid JSON: {}.{}"},
      {"json:format-where-needed", "Its format is {:quoted}, where '{}' is needed."},
      {"json:format-version-newer",
       "It has format version {}, from a newer Breakeven; this one reads up to version {}. Update "
       "Breakeven."},
      {"json:no-format-version", "There is no format version {}."},
      {"json:must-not", "{} must be {}, not {:quoted}."},
      {"json:whole", "The whole"},
      {"json:in", " in {}"},
      {"json:no-key", "There is no key {:quoted}{}. {}"},
      {"json:key-missing", "The key '{}' is missing{}."},
      {"json:hexadecimal-digits", "hexadecimal digits"},
      {"json:whole-number-up", "a whole number from 0 up"},
      {"json:single-value", "a single value"},
      {"document:file-damaged", "{} {}. The file is damaged."},
      {"document:impossible-round", "has an impossible round"},
      {"document:more-entries-rivals", "has more entries than there are rivals"},
      {"document:names-contender-not", "names a contender that is not there"},
      {"document:call-without-possible", "has a call without a possible speed-up"},
      {"document:impossible-count", "has an impossible count"},
      {"document:does-not-match", "does not match experiment.contenders"},
      {"document:does-not-one", "does not have one loss for each step of its rounds"},
      {"document:impossible-epoch-time", "has an impossible epoch time"},
      {"document:impossible-start-up", "has an impossible start-up time"},
      {"document:impossible-phase-time", "has an impossible phase time"},
      {"document:picture-wrong-size", "has a picture of the wrong size"},
      {"document:not-ascending-order", "is not in ascending order"},
      {"document:does-not-match-plan", "does not match the plan"},
      {"document:impossible", "is impossible"},
      {"document:lacks-contenders-time", "lacks a contender's time"},
      {"document:no-format-key", "It has no 'format' key, so it is no result or map."},
      {"library:disk-full", "The library {} cannot be used, because its disk is full. Free some space."},
      {"library:library-cannot-used", "The library {} cannot be used: {}."},
      {"library:library-damaged-cannot", "The library {} is damaged and cannot be set aside: {}."},
      {"library:library-damaged-set",
       "The library was damaged. It was set aside as {}, and a new one was begun."},
      {"library:library-damaged-set-aside",
       "The library was damaged. It was set aside as {}. Entries carried over into a new one: {}; known to "
       "be lost: {}."},
      {"library:library-no-entry",
       "The library has no entry {:quoted}. The library command without an id lists them."},
      {"library:newer",
       "The library has schema version {}, from a newer Breakeven; this one knows up to {}. Update "
       "Breakeven."},
  };
}

}  // namespace breakeven
