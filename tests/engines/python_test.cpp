#include <gtest/gtest.h>

#include <set>

#include "core/engines/interpreter.h"
#include "core/engines/python.h"
#include "core/engines/python_places.h"
#include "core/engines/remote_engine.h"
#include "core/setup/pytorch_setup.h"
#include "tests/support/scratch.h"

namespace breakeven::testing {
namespace {

class PythonPlaces : public ::testing::Test {
 protected:
  // Those of the files that the search does not find.
  Names missed(bool windows, const Names& files) {
    for (const std::string& file : files) scratch.write(file, "");
    const auto found = python_places({windows, scratch / "", scratch / "张三 Li",
                                      [&](const std::string& key) { return variables[key]; }, registered});
    EXPECT_EQ(std::set(found.begin(), found.end()).size(), found.size());
    Names left = files;
    std::erase_if(left,
                  [&](const std::string& file) { return std::ranges::count(found, scratch / file) == 1; });
    return left;
  }

  Scratch scratch;
  std::map<std::string, std::optional<std::string>> variables;
  std::vector<std::filesystem::path> registered;
};

TEST_F(PythonPlaces, AMacAppFindsThemWithoutTheShellsPathAndLeavesApplesInstallerAlone) {
  scratch.write("System/Library/x", "");
  scratch.write("张三 Li/.conda/environments.txt",
                utf8(scratch / "elsewhere/课程") + "\r\n/gone\n" + utf8(scratch / "opt/anaconda3"));
  variables["PATH"] = utf8(scratch / "usr/bin");
  Names files;
  for (const std::string top :
       {"usr", "elsewhere/课程", "opt/anaconda3", "opt/anaconda3/envs/ml", "张三 Li/opt/miniconda3",
        "张三 Li/miniforge3/envs/a", "opt/homebrew", "opt/homebrew/Caskroom/miniforge/base",
        "张三 Li/.pyenv/versions/3.12.1", "张三 Li/.virtualenvs/b",
        "Library/Frameworks/Python.framework/Versions/3.13"})
    files.push_back(top + "/bin/python3");
  EXPECT_EQ(missed(false, files), Names{"usr/bin/python3"});
}

TEST_F(PythonPlaces, OnWindowsTheRegistryAndEachInstallersFolderCountButNotTheStoresAlias) {
  const std::string apps = "local/Microsoft/WindowsApps";
  variables = {{"PATH", utf8(scratch / apps) + "/"},
               {"LOCALAPPDATA", utf8(scratch / "local")},
               {"ProgramData", utf8(scratch / "all")}};
  registered = {scratch / "custom/python.exe", scratch / "uninstalled/python.exe"};
  Names files;
  for (const std::string& folder :
       Names{apps, apps + "/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0", "custom",
             "local/Python/pythoncore-3.14-64", "local/Programs/Python/Python312", "all/anaconda3",
             "张三 Li/miniconda3/envs/a", "张三 Li/directml/Scripts"})
    files.push_back(folder + "/python.exe");
  EXPECT_EQ(missed(true, files), Names{apps + "/python.exe"});
}

TEST(Python, TheBestIsUsableAndNativeAndHasNoDirectmlUnlessAsked) {
  const std::vector<Interpreter> found{{"none", "3.13.0"},
                                       {"old", "3.12.0", true, "2.2.2"},
                                       {"intel", "3.12.0", true, "2.6.0", false, true},
                                       {"directml", "3.12.0", true, "2.4.1", true},
                                       {"good", "3.10.4", true, "2.10.0+cpu"},
                                       {"later", "3.13.0", true, "2.13.0"}};
  EXPECT_EQ(best_python(found, false)->path, "good");
  EXPECT_EQ(best_python(found, true)->path, "directml");
  EXPECT_FALSE(best_python({}, false));
}

TEST(Python, OneThatWillNotDoComesWithACommandToPaste) {
  Interpreter python{path_from("/a b/python3"), "3.12.0"};
  EXPECT_TRUE(
      worded(why_unusable(python, true, false)).ends_with(": '/a b/python3' -m pip install --upgrade torch"));
  EXPECT_HAS(why_unusable(python, true, true), "pytorch.org/get-started");
  EXPECT_FALSE(contains(worded(why_unusable(python, false, true)), "pytorch.org"));
  python.managed = true;
  EXPECT_HAS(why_unusable(python, false, false), "'/a b/python3' -m venv ");
  EXPECT_HAS(why_unusable({"p", "3.12.0", true, "2.2.2", false, true}, false),
             "has PyTorch 2.2.2, and 2.4 or later is needed. It is built for Intel");
  EXPECT_HAS(why_unusable({"p", "3.8.10", true, "2.4.0"}, false), "3.9 or later");
  EXPECT_EQ(directml_instructions(path_from(R"(C:\Users\张三 Li)")).commands,
            (Names{R"(py -3.12 -m venv "C:\Users\张三 Li\directml")",
                   R"(C:\"Users\张三 Li\directml\Scripts\python.exe" -m pip install torch-directml)"}));
}

TEST(Python, GetsAnEnvironmentWithoutOurLibraries) {
  const Scratch scratch;
  const std::string ours = utf8(scratch.write("lib/libc10.so", "").parent_path());
  EXPECT_EQ(without_our_libraries({"LD_LIBRARY_PATH=" + ours, "PATH=/bin", "QT_PLUGIN_PATH=x", "A=" + ours}),
            (Names{"LD_LIBRARY_PATH=", "PATH=/bin", "A=" + ours}));
}

#ifdef TEST_PYTHON
TEST(Python, ARealOneTellsItsPackagesWithoutImportingThem) {
  const Scratch scratch;
  scratch.write("site/torch/__init__.py", "raise SystemExit(1)");
  scratch.write("site/torch-2.2.2.dist-info/METADATA", "Name: torch\nVersion: 2.2.2\n");
  scratch.write("site/sitecustomize.py", "print('Welcome')");
  set_variable("PYTHONPATH", utf8(scratch / "site"));
  const auto found = inspect_pythons({scratch / "absent", path_from(TEST_PYTHON)}, Control());
  set_variable("PYTHONPATH", "");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_TRUE(found[0].has_torch && version_at_least(found[0].version, 3, 9));
  EXPECT_EQ(found[0].torch_version, "2.2.2");
  EXPECT_FALSE(found[0].usable());
}

TEST(Python, TheWorkersChannelCarriesACallPastWhateverIsPrinted) {
  const Scratch scratch;
  EngineCommand command = python_command(path_from(TEST_PYTHON));
  std::filesystem::copy(path_from(command.arguments.back()).parent_path(), scratch / "copy",
                        std::filesystem::copy_options::recursive);
  command.arguments.back() = utf8(scratch / "copy/worker.py");
  scratch.write("copy/breakeven_engine/devices.py", "versions = dict\n");
  scratch.write("copy/breakeven_engine/engine.py",
                "print('loading')\nclass Engine:\n def __init__(self, guard, is_rank): pass\n def "
                "answer(self, message, payload, stop):\n"
                "  return {'notes': [message['call'] + ' 张三']}\n");
  Control control;
  EXPECT_EQ(probe_remote_devices(process_of(command), EngineKind::libtorch, "native", control).notes,
            Names{"devices 张三"});
}
#endif

TEST(PyTorchSetUp, TheDeepestUnpackedFileFitsWindowsLimitWhoeverTheUserIs) {
  constexpr std::size_t deepest_in_a_package = 180;
  std::set<std::string> folders;
  for (const std::string user : {"alice", "张三 Li", "a.rather.long.name.of.a.student.SCHOOL"}) {
    const auto home = path_from("C:/Users/" + user + "/AppData/Local/Breakeven/pytorch");
    const auto folder = unpacking_folder(home, os::short_paths_folder().value_or("C:/ProgramData"));
    // The cache names the folder of the archives once more, and percent-encodes it.
    const std::string start = fmt::format("{0}/pkgs/file/{0}/", utf8(folder));
    EXPECT_TRUE(std::ranges::all_of(start, [](char c) { return c > ' ' && c <= '~'; })) << start;
    EXPECT_LT(start.size() + deepest_in_a_package, 260U) << start;
    folders.insert(utf8(folder));
  }
  EXPECT_EQ(folders.size(), 3U);
}

TEST(PyTorchSetUp, AFolderThatSomeoneElseMadeIsNotTakenForAPrivateOne) {
  const Scratch scratch;
  ASSERT_TRUE(os::make_private_folder(scratch / "unpacking"));
  write_file(scratch / "unpacking/list.txt", "its owner can write here");
  EXPECT_FALSE(os::make_private_folder(scratch / "unpacking"));
}

}  // namespace
}  // namespace breakeven::testing
