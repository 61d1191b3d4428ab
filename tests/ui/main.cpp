// window-tests [window|story|class|chinese [Qt Test's arguments]]
#include "scripted_window.h"

int main(int argc, char** argv) {
  using namespace breakeven::testing;
  const QApplication application(argc, argv);
  const QStringList arguments = QApplication::arguments().mid(1);
  int failures = -1;  // until a group has run
  for (const auto& [name, make] : {std::pair("window", &make_window_test),
                                   {"story", &make_story_test},
                                   {"class", &make_class_test},
                                   {"chinese", &make_chinese_test}}) {
    if (arguments.isEmpty() || arguments[0] == name)
      failures = std::max(failures, QTest::qExec(make().get(), QStringList{name} + arguments.mid(1)));
  }
  return failures;
}
