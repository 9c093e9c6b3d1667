//! Reads a roadmap in one pass, in any of the shapes that GSD, context-planning and people write.

mod finish;

use std::collections::{BTreeMap, HashMap};

use super::blocks::{self, DetailsBlock};
use super::lines::{self, MilestoneTitle, PhaseTitle};
use super::{Column, Milestone, MilestoneState, PhaseEntry, PlanLine, ProgressTable, Roadmap};
use crate::project::names::{PhaseNumber, version_key};
use crate::project::{rules, sections};
use crate::text::markdown::{self, Line, LineKind, ListItem};

impl Roadmap {
    pub fn parse(source: &str) -> Self {
        let text: Vec<Line> = markdown::lines(source).collect();
        let blocks = blocks::find(&text);
        let shipped = blocks::shipped_lines(&blocks, text.len());
        let mut reader = RoadmapReader { text: &text, ..RoadmapReader::default() };
        let mut blocks = blocks.iter().peekable();
        for (at, line) in text.iter().enumerate() {
            reader.is_shipped = shipped[at];
            while let Some(block) = blocks.next_if(|block| block.start == at) {
                reader.open_block(block);
            }
            reader.close_blocks(at);
            if line.kind == LineKind::Prose {
                reader.read(at, line.text);
            }
        }
        if let Some(line) = markdown::unclosed_fence(source) {
            let message = "this code fence is never closed, so nothing below it is read";
            reader.warn(line - 1, message.to_owned(), "close the fence");
        }
        reader.finish()
    }
}

/// A phase or milestone whose section is being read.
struct Current<T> {
    key: T,
    level: usize,
    start: usize,
    /// Whether this is the section that edits go to.
    is_kept: bool,
}

#[derive(Default)]
struct RoadmapReader<'a> {
    text: &'a [Line<'a>],
    roadmap: Roadmap,
    shipped_phases: BTreeMap<PhaseNumber, PhaseEntry>,
    table_phases: Vec<(PhaseNumber, String, usize)>,
    milestone_indexes: HashMap<String, usize>,
    is_shipped: bool,
    phase: Option<Current<PhaseNumber>>,
    milestone: Option<Current<usize>>,
    /// The first and last line of each block that is open here.
    blocks: Vec<(usize, usize)>,
    table: Option<ProgressTable>,
    /// Whether the last heading names the progress, and no table of it has followed yet.
    awaits_progress: bool,
}

impl RoadmapReader<'_> {
    fn read(&mut self, at: usize, line: &str) {
        if let Some(cells) = sections::cells(line) {
            return self.read_row(at, &cells);
        }
        self.close_table();
        if let Some((level, title)) = markdown::heading(line) {
            self.read_heading(at, level, title);
        } else if let Some(goal) = sections::wrapped_value(&self.text[at..], "Goal") {
            if let Some(entry) = self.current_entry() {
                entry.goal.get_or_insert(goal);
            }
        } else if let Some(ids) = sections::wrapped_value(&self.text[at..], "Requirements") {
            if let Some(entry) = self.current_entry() {
                entry.requirements = lines::requirement_ids(&ids);
            }
        } else if let Some(item) = markdown::list_item(line) {
            self.read_item(at, &item);
        } else {
            self.roadmap.has_content |= line.trim_start().starts_with(char::is_alphanumeric);
        }
    }

    fn read_heading(&mut self, at: usize, level: usize, title: &str) {
        self.awaits_progress = sections::letters(title).starts_with("progress");
        if let Some(title) = lines::phase_title(title) {
            return self.open_phase(at, level, title);
        }
        let milestone = lines::milestone_title(title).filter(|_| level > 1);
        let is_marked = milestone.as_ref().is_some_and(|m| m.progress != MilestoneState::Unmarked);
        if !is_marked && self.phase.as_ref().is_some_and(|phase| level > phase.level) {
            return;
        }
        self.close_phase(at);
        let is_outer = |current: &Current<usize>| level < current.level.max(3);
        if milestone.is_some() || self.milestone.as_ref().is_some_and(is_outer) {
            self.close_milestone(at);
        }
        match milestone {
            Some(title) => self.open_milestone(at, level, title),
            None => self.roadmap.has_content |= level > 2 || title.contains(char::is_numeric),
        }
    }

    fn open_phase(&mut self, at: usize, level: usize, title: PhaseTitle) {
        let is_inner = self.phase.as_ref().is_some_and(|phase| level > phase.level);
        let is_same = self.phase.as_ref().is_some_and(|phase| phase.key == title.number);
        if is_inner && (is_same || !title.is_certain) {
            return;
        }
        self.close_phase(at);
        let is_known = self.roadmap.phases.get(&title.number).is_some_and(|e| e.section.is_some());
        let is_repeated = is_known && title.is_certain && !self.is_shipped;
        if is_repeated {
            let message = format!("phase {} has two sections; they are read as one", title.number);
            self.warn(at, message, "give one of them another number");
        }
        let is_kept = !self.is_shipped && !is_known;
        let milestone = self.milestone.as_ref().map(|current| current.key);
        let entry = self.entry(title.number.clone());
        entry.milestone = entry.milestone.or(milestone);
        if is_repeated && !sections::is_alike(&entry.name, &title.name) {
            entry.rival = Some(title.name);
        } else if entry.name.is_empty() || (is_kept && title.is_certain && !title.name.is_empty()) {
            entry.name = title.name;
        }
        self.phase = Some(Current { key: title.number, level, start: at, is_kept });
    }

    fn read_item(&mut self, at: usize, item: &ListItem) {
        let section = self.phase.as_ref().map(|phase| &phase.key);
        let is_marked = item.checkbox.is_some() || !item.text.starts_with(char::is_alphanumeric);
        if let Some((title, is_ticked)) = lines::phase_item(item) {
            if item.indent == 0 && section.is_some_and(|number| *number != title.number) {
                self.close_phase(at);
            }
            self.add_checklist_line(at, title, is_ticked);
        } else if let Some((id, title)) = item.checkbox.and(lines::plan_item(item.text, section)) {
            let title = sections::unwrapped(title, sections::continuation(&self.text[at..]));
            let names_file = item.text.contains("-PLAN");
            let (is_ticked, is_shipped) = (item.is_ticked(), self.is_shipped);
            let line = PlanLine { line: at, title, names_file, is_ticked, is_shipped };
            self.roadmap.plans.entry(id).or_default().push(line);
        } else if let Some(mut title) =
            lines::milestone_title(item.text).filter(|_| is_marked && section.is_none())
        {
            title.progress =
                if item.is_ticked() { MilestoneState::Shipped } else { title.progress };
            let index = self.note_milestone(title);
            self.roadmap.milestones[index].bullet.get_or_insert(at);
            return;
        }
        self.roadmap.has_content = true;
    }

    fn add_checklist_line(&mut self, at: usize, title: PhaseTitle, is_ticked: bool) {
        let milestone = self.milestone.as_ref().map(|current| current.key);
        let entry = self.entry(title.number);
        entry.milestone = entry.milestone.or(milestone);
        entry.is_ticked |= is_ticked;
        entry.checklist.push(at);
        if entry.name.is_empty() {
            entry.name = title.name;
        }
    }

    fn read_row(&mut self, at: usize, cells: &[&str]) {
        let Some(table) = &mut self.table else {
            let columns = Column::of_titles(cells);
            self.table = Some(ProgressTable { columns, rows: Vec::new(), end: at + 1 });
            return;
        };
        table.end = at + 1;
        let is_about_phases = table.columns.iter().take(2).any(|column| *column == Column::Phase);
        if let Some((number, name)) = lines::phase_row(cells).filter(|_| is_about_phases) {
            table.rows.push((number.clone(), at));
            if !self.is_shipped {
                self.table_phases.push((number, name, at));
            }
        }
    }

    fn close_table(&mut self) {
        let Some(table) = self.table.take() else { return };
        let has = |column| table.columns.contains(&column);
        // A table of risks may have a phase and a status too, and its cells are the user's.
        let is_progress = has(Column::Status) && (has(Column::Plans) || self.awaits_progress);
        if table.columns.first() == Some(&Column::Phase) && is_progress {
            self.awaits_progress = false;
            self.roadmap.table = Some(table);
        }
    }

    fn open_block(&mut self, block: &DetailsBlock) {
        let Some(end) = block.end else {
            let message = "this <details> block is never closed, so its phases count as open";
            return self.warn(block.start, message.to_owned(), "end it with </details>");
        };
        self.blocks.push((block.start, end));
        self.roadmap.end_of_blocks = self.roadmap.end_of_blocks.max(Some(end + 1));
        if let Some(mut title) = lines::milestone_title(&block.summary) {
            self.close_phase(block.start);
            self.close_milestone(block.start);
            title.progress = match title.progress {
                _ if lines::is_shipped(&block.summary) => MilestoneState::Shipped,
                MilestoneState::Shipped => MilestoneState::Unmarked,
                other => other,
            };
            self.open_milestone(block.start, 3, title);
        }
    }

    /// What began inside a block ends with it.
    fn close_blocks(&mut self, at: usize) {
        while let Some((start, _)) = self.blocks.pop_if(|(_, end)| *end <= at) {
            if self.phase.as_ref().is_some_and(|phase| phase.start >= start) {
                self.close_phase(at);
            }
            if self.milestone.as_ref().is_some_and(|milestone| milestone.start >= start) {
                self.close_milestone(at);
            }
        }
    }

    fn open_milestone(&mut self, at: usize, level: usize, title: MilestoneTitle) {
        let key = self.note_milestone(title);
        let is_kept = self.roadmap.milestones[key].section.is_none();
        self.milestone = Some(Current { key, level, start: at, is_kept });
    }

    fn note_milestone(&mut self, title: MilestoneTitle) -> usize {
        let milestones = &mut self.roadmap.milestones;
        let index =
            *self.milestone_indexes.entry(version_key(title.version)).or_insert_with(|| {
                milestones
                    .push(Milestone { version: title.version.into(), ..Milestone::default() });
                milestones.len() - 1
            });
        let milestone = &mut milestones[index];
        milestone.progress = milestone.progress.max(title.progress);
        milestone.range = milestone.range.take().or(title.phases);
        if milestone.name.is_empty() {
            milestone.name = lines::unescaped(title.name);
        }
        index
    }

    fn close_phase(&mut self, at: usize) {
        if let Some(phase) = self.phase.take().filter(|phase| phase.is_kept) {
            let section = phase.start..self.end_of_text(phase.start, at);
            self.roadmap.phases.entry(phase.key).or_default().section = Some(section);
        }
    }

    fn close_milestone(&mut self, at: usize) {
        if let Some(milestone) = self.milestone.take().filter(|milestone| milestone.is_kept) {
            let section = milestone.start..self.end_of_text(milestone.start, at);
            self.roadmap.milestones[milestone.key].section = Some(section);
        }
    }

    /// `end`, moved back over blank lines and rules.
    fn end_of_text(&self, start: usize, end: usize) -> usize {
        let is_text = |at: &usize| !matches!(self.text[*at].text.trim(), "" | "---");
        (start..end).rfind(is_text).unwrap_or(start) + 1
    }

    fn current_entry(&mut self) -> Option<&mut PhaseEntry> {
        let number = self.phase.as_ref()?.key.clone();
        Some(self.entry(number))
    }

    fn entry(&mut self, number: PhaseNumber) -> &mut PhaseEntry {
        if self.is_shipped {
            return self.shipped_phases.entry(number).or_default();
        }
        self.roadmap
            .phases
            .entry(number)
            .or_insert(PhaseEntry { is_open: true, ..PhaseEntry::default() })
    }

    fn warn(&mut self, at: usize, message: String, help: &str) {
        self.roadmap.diagnostics.push(rules::ROADMAP.says(message).at_line(at + 1).help(help));
    }
}
