#include "ui/pages/library_page.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QStackedWidget>
#include <QStyledItemDelegate>
#include <QTableView>

#include "ui/theme/qt_text.h"

namespace breakeven::ui {
namespace {

// The races of a lesson or a series differ at the end of their titles.
class TitleDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

 protected:
  void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
    QStyledItemDelegate::initStyleOption(option, index);
    option->textElideMode = Qt::ElideMiddle;
  }
};

}  // namespace

LibraryPage::LibraryPage(Workspace& workspace)
    : Page(workspace, "libraryPage", {}),
      library_(home_folder()),
      model_(
          new LibraryModel([this](const LibraryEntry& entry) { return library_.translated(entry); }, this)),
      table_(new QTableView),
      search_(new QLineEdit),
      list_(make_list()),
      back_(make_button(tr("Back to the library"), "back")) {
  add_chart("overviewChart", [this](auto) { return charts_shown_.value(0); }, {0, 0, 1, 1});
  add_chart("comparisonChart", [this](auto) { return charts_shown_.value(1); }, {0, 1, 2, 1});
  add_chart("lossesChart", [this](auto) { return charts_shown_.value(2); }, {1, 0, 1, 1});
  column_->insertWidget(column_->indexOf(body_), list_, 1);
  lead_row_->addWidget(back_, 0, Qt::AlignTop);
  connect(back_, &QPushButton::clicked, this, [this] { show_comparison(std::nullopt); });
  connect(search_, &QLineEdit::textChanged, this, &LibraryPage::reload);
  connect(table_, &QTableView::activated, this, [this] { open_selected(false); });
  connect(model_, &LibraryModel::edited, this, [this](const LibraryEntry& entry) {
    read([&] {
      library_.rename(entry.id, entry.title);
      library_.annotate(entry.id, entry.note);
    });
  });
  connect(&workspace, &Workspace::measuring_changed, this, [this] {
    if (isVisible()) reload();
  });
  LibraryPage::redraw();
}

QWidget* LibraryPage::make_list() {
  search_->setObjectName("search");
  search_->setPlaceholderText(tr("Search titles, notes, outcomes and settings"));
  search_->setClearButtonEnabled(true);
  search_->setAccessibleName(search_->placeholderText());
  table_->setAccessibleName(tr("Library"));
  table_->setObjectName("entries");
  table_->setModel(model_);
  table_->setSelectionBehavior(QAbstractItemView::SelectRows);
  table_->setEditTriggers(QAbstractItemView::EditKeyPressed);
  table_->setTabKeyNavigation(false);
  table_->setShowGrid(false);
  table_->setWordWrap(false);
  table_->setItemDelegateForColumn(LibraryModel::title, new TitleDelegate(table_));
  table_->verticalHeader()->hide();
  QHeaderView* header = table_->horizontalHeader();
  header->setDefaultAlignment(Qt::AlignLeft);
  header->setHighlightSections(false);
  header->setSectionResizeMode(LibraryModel::summary, QHeaderView::Stretch);

  QHBoxLayout* row = make_row({search_});
  constexpr int any = std::numeric_limits<int>::max();
  add_action(row, make_button(tr("Open"), "open"), 1, 1, [this] { open_selected(false); });
  add_action(row, make_button(tr("Run again"), "runAgain"), 1, 1, [this] { open_selected(true); });
  add_action(row,
             make_button(tr("Compare"), "compare",
                         tr("What was changed between the selected races, and what came of it.")),
             2, 500, [this] { compare_selected(); });
  add_action(row, make_button(tr("Rename"), "rename"), 1, 1, [this] { edit(LibraryModel::title); });
  add_action(row, make_button(tr("Note"), "annotate"), 1, 1, [this] { edit(LibraryModel::note); });
  add_action(row, make_button(tr("Delete"), "delete"), 1, any, [this] {
    delete_selected();
  })->setShortcut(QKeySequence::Delete);
  add_action(
      row,
      make_button(
          tr("Merge a class…"), "merge",
          tr("One chart and table from a folder of result files. You can also drop the folder here.")),
      0, any, [this] {
        if (const QString folder = workspace_.ask_for_folder(this, tr("Choose the folder of result files"));
            !folder.isEmpty())
          merge({folder});
      });
  auto* list = new QWidget;
  auto* column = new QVBoxLayout(list);
  column->setContentsMargins({});
  column->addLayout(row);
  column->addWidget(table_);
  return list;
}

// The button is enabled while the number of selected rows is in range.
QPushButton* LibraryPage::add_action(QHBoxLayout* row, QPushButton* button, int fewest, int most,
                                     const std::function<void()>& action) {
  const auto update = [this, button, fewest, most] {
    int rows = 0;
    for (const QItemSelectionRange& range : table_->selectionModel()->selection()) rows += range.height();
    button->setEnabled(rows >= fewest && rows <= most);
  };
  row->addWidget(button);
  connect(button, &QPushButton::clicked, this, action);
  connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, button, update);
  connect(model_, &LibraryModel::modelReset, button, update);
  return button;
}

std::vector<LibraryEntry> LibraryPage::selected() const {
  QModelIndexList rows = table_->selectionModel()->selectedRows();
  std::ranges::sort(rows, {}, &QModelIndex::row);
  std::vector<LibraryEntry> entries;
  for (const QModelIndex& index : rows) entries.push_back(model_->entry(index.row()));
  return entries;
}

void LibraryPage::showEvent(QShowEvent* /*event*/) { reload(); }

// Any use of the library may find it damaged, and then that is what must be said.
void LibraryPage::read(const std::function<void()>& action) {
  banner_->attempt(action);
  if (const auto notice = library_.take_notice()) {
    QMetaObject::invokeMethod(this, &LibraryPage::reload, Qt::QueuedConnection);
    banner_->tell(Banner::Tone::warning, qt(*notice));
  }
}

void LibraryPage::reload() {
  read([this] { model_->set_entries(library_.list(search_->text().toStdString())); });
  redraw();
}

void LibraryPage::open_selected(bool run_again) {
  if (const auto entries = selected(); entries.size() == 1)
    read([&] { emit open_requested(library_.open(entries[0].id), run_again); });
}

void LibraryPage::edit(LibraryModel::Column column) {
  table_->edit(table_->currentIndex().siblingAtColumn(column));
}

void LibraryPage::compare_selected() {
  read([this] {
    std::vector<Result> results;
    for (const LibraryEntry& entry : selected()) {
      if (entry.is_map)
        refuse(note_from(tr("%1 is a map, and only races are compared.").arg(qt(entry.title))));
      results.push_back(std::get<Result>(library_.open(entry.id)));
      if (entry.title != english_title_of(results.back())) results.back().experiment.label = entry.title;
    }
    std::ranges::reverse(results);  // those of one second too
    show_comparison(compare(results, {.series = true}));
  });
}

void LibraryPage::delete_selected() {
  const auto mark = [this, entries = selected()](bool deleted) {
    const bool done = banner_->attempt([&] {
      for (const LibraryEntry& entry : entries) library_.set_deleted(entry.id, deleted);
    });
    reload();
    return done;
  };
  const QString what = qt(Note("{results:#result}", selected().size()));
  if (mark(true))
    banner_->tell(Banner::Tone::info, tr("Deleted %1.").arg(what), tr("Undo"), [mark] { mark(false); });
}

void LibraryPage::merge(const QStringList& paths) {
  std::vector<std::filesystem::path> files;
  std::ranges::transform(paths, std::back_inserter(files), path_of);
  banner_->tell(Banner::Tone::info, workspace_.measuring()
                                        ? tr("The results will be read when the measurement has ended.")
                                        : tr("Reading the results…"));
  workspace_.worker().submit(
      {.work =
           [this, files](Lab&, Control& control) {
             workspace_.worker().post(
                 [this, comparison = compare_files(files, control)] { show_comparison(comparison); });
           },
       .failed = [this](const QString& why) { banner_->tell(Banner::Tone::error, why); }});
}

void LibraryPage::take_over(const Page& old) {
  if (const auto& before = static_cast<const LibraryPage&>(old).comparison_) {
    Comparison comparison = compare(before->results, before->origin);
    comparison.skipped = before->skipped;
    comparison.duplicates = before->duplicates;
    show_comparison(comparison);
  }
}

void LibraryPage::show_comparison(std::optional<Comparison> comparison) {
  comparison_ = std::move(comparison);
  banner_->hide();
  if (comparison_ && !comparison_->skipped.empty()) {
    banner_->tell(
        Banner::Tone::warning,
        tr("Skipped %1. %2")
            .arg(qt(Note("{files:#file}", comparison_->skipped.size())), qt(comparison_->skipped.front())),
        tr("Show all"), [this] { show_details(true); });
  }
  redraw();
}

std::optional<Document> LibraryPage::document() const {
  const auto entries = selected();
  return !comparison_ && entries.size() == 1 ? std::optional(library_.open(entries[0].id)) : std::nullopt;
}

std::optional<Figure> LibraryPage::figure() const {
  if (comparison_) return figure_of(*comparison_);
  try {
    const auto chosen = document();
    return chosen ? std::optional(figure_of(ChartRequest{*chosen, ChartKind::page})) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // opening the entry says what is wrong with it
  }
}

void LibraryPage::redraw() {
  const double em = theme().em;
  table_->verticalHeader()->setDefaultSectionSize(qRound(em * 2.4));
  for (const auto& [column, width] : {std::pair(LibraryModel::title, 38),
                                      {LibraryModel::created, 11},
                                      {LibraryModel::status, 8},
                                      {LibraryModel::note, 10}}) {
    table_->setColumnWidth(column, qRound(em * width));
  }
  list_->setVisible(!comparison_);
  for (QWidget* part : std::initializer_list<QWidget*>{body_, back_, bottom_row_->itemAt(1)->widget()})
    part->setVisible(comparison_.has_value());
  if (!comparison_) {
    const bool empty = model_->rowCount() == 0 && search_->text().isEmpty();
    set_headline(empty ? tr("The library is empty") : qt(Note("{results:#result}", model_->rowCount())));
    set_cautions({});
    lead_->setText(tr("Every race and map is kept here as it runs, from the window or the command line."));
    return;
  }
  const Figure shown = figure_of(*comparison_);
  charts_shown_ = shown.charts;
  const bool losses = charts_shown_.at(2).empty.isEmpty();
  place_chart(0, {0, 0, losses ? 1 : 2, 1});
  place_chart(2, losses ? QRect(1, 0, 1, 1) : QRect());
  set_headline(shown.heading.value(0));
  QStringList lead{shown.heading.value(1)};
  if (!comparison_->origin.series) lead << qt(shown.text.footer.front());
  lead_->setText(paragraph_of(lead));
  QStringList cautions;
  for (std::size_t i = 0; i < comparison_->results.size(); ++i) {
    for (const Note& caution : answer_of(comparison_->results[i]).cautions)
      cautions << qt(about(comparison_->titles[i], caution));
  }
  set_cautions(cautions);
  set_details(
      HtmlReport{.tables = shown.text.tables, .warnings = shown.text.warnings, .footer = shown.text.footer});
  refresh_charts();
}

}  // namespace breakeven::ui
