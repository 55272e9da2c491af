### Every sentence and label that relbook publishes, in Fluent: https://projectfluent.org
###
### To reword a message, write it under the same id in your site's templates/words/en.ftl. It can use
### the variables that it has here, and those that the comment above it names.
###
### $product is the product's name and $version a release's. A variable that starts with is_ or has_
### is `yes` or `no`.

## Dates

# A day. $iso is 2026-01-05, and $year, $month and $day are its numbers.
date = { $iso }
# A month. $iso is 2026-01, and $year and $month are its numbers.
date-month = { $iso }

## Lists

# $has_commas says that the items hold commas themselves.
list-separator = { $has_commas ->
    [yes] {"; "}
   *[no] {", "}
}
list-and = { $has_commas ->
    [yes] { $others }; and { $last }
   *[no] { $others } and { $last }
}
list-or = { $has_commas ->
    [yes] { $others }; or { $last }
   *[no] { $others } or { $last }
}

## The built-in statuses, categories and columns

status-supported = supported
    .meaning = Fully supported.
status-preview = preview
    .meaning = Available to try, ahead of full support.
status-deprecated = deprecated
    .meaning = Still supported, but due to be dropped.
status-partial = partial
    .meaning = Supported within the limits that its note gives.
status-unsupported = unsupported
    .meaning = Not supported.

category-highlights = Highlights
category-upgrade = Before you upgrade
category-breaking = Breaking changes
category-added = Added
category-changed = Changed
category-deprecated = Deprecated
category-removed = Removed
category-optimized = Optimized
category-fixed = Resolved issues
category-security = Security
category-known-issues = Known issues
category-upcoming = Upcoming changes

dataset-components = Components
column-component = Component
column-version = Version
column-release = Release
column-status = Status
# The tab for the facts that have no value in the column of the tabs.
tab-other = Other

## Facts and keys within a sentence

fact-with-status = { $fact } ({ $status })
fact-for-system = { $fact } (for { $system })
key-with-setting = { $key } with { $setting }
no-value = none
naming-all-others = all others
# "kernel 6.8". $noun is the column's $heading without its capital.
naming-values = { $noun } { $values }
naming-with = { $keys } with { $values }
# "12 of 40 Radeon and all 9 Ryzen GPUs". $noun is the dataset's $title without its capital.
count-of-keys = { $shares } { $noun }
count-of-facts = { $count } configurations
count-in-row = { $count } of the { $whole } that this row stands for
share = { $size ->
    [single] 1
    [all] all { $whole }
   *[some] { $part } of { $whole }
}
share-of-group = { $size ->
    [single] 1 { $group }
    [all] all { $whole } { $group }
   *[some] { $part } of { $whole } { $group }
}
share-of-others = { $part } other

## What changed between two releases
##
## $holds says where: `everywhere`, `on` some $subjects such as GPUs, `for` some $facts, or `for-on` both.

support-added = { $holds ->
    [on] { $product } { $version } adds support for { $things } on { $subjects }.
   *[everywhere] { $product } { $version } adds support for { $things }.
}
support-dropped = { $holds ->
    [on] { $product } { $version } drops support for { $things } on { $subjects }.
   *[everywhere] { $product } { $version } drops support for { $things }.
}
components-added = { $product } { $version } adds { $things }.
components-dropped = { $product } { $version } drops { $things }.
component-moved = { $name } has moved: { $product } { $version } lists it under { $title }.
version-replaced = { $holds ->
    [on] { $new } replaces { $old } on { $subjects }.
   *[everywhere] { $new } replaces { $old }.
}
minimum-raised = { $holds ->
    [on] { $is_named ->
       *[yes] The minimum version of { $name } is raised from { $old } to { $new } on { $subjects }.
        [no] The minimum version is raised from { $old } to { $new } on { $subjects }.
    }
   *[everywhere] { $is_named ->
       *[yes] The minimum version of { $name } is raised from { $old } to { $new }.
        [no] The minimum version is raised from { $old } to { $new }.
    }
}
minimum-lowered = { $holds ->
    [on] { $is_named ->
       *[yes] The minimum version of { $name } is lowered from { $old } to { $new } on { $subjects }.
        [no] The minimum version is lowered from { $old } to { $new } on { $subjects }.
    }
   *[everywhere] { $is_named ->
       *[yes] The minimum version of { $name } is lowered from { $old } to { $new }.
        [no] The minimum version is lowered from { $old } to { $new }.
    }
}
minimum-narrowed = { $holds ->
    [on] Support for { $old } is narrowed to { $versions } on { $subjects }.
   *[everywhere] Support for { $old } is narrowed to { $versions }.
}
# Follows a sentence about a minimum: "Comet 3 is an exception, and is not supported."
minimum-exception = { $holds ->
    [on] { $fact } is an exception, and is not supported on { $subjects }.
   *[everywhere] { $fact } is an exception, and is not supported.
}
key-renamed = { $old } is renamed to { $new }.
key-respelled = { $old } is now spelled { $new }.
value-changed = { $holds ->
    [for] { $heading } changes from { $old } to { $new } for { $facts }.
    [on] { $heading } changes from { $old } to { $new } on { $subjects }.
    [for-on] { $heading } changes from { $old } to { $new } for { $facts } on { $subjects }.
   *[everywhere] { $heading } changes from { $old } to { $new }.
}
value-gained = { $holds ->
    [for] { $heading } gains { $new } for { $facts }.
    [on] { $heading } gains { $new } on { $subjects }.
    [for-on] { $heading } gains { $new } for { $facts } on { $subjects }.
   *[everywhere] { $heading } gains { $new }.
}
value-lost = { $holds ->
    [for] { $heading } loses { $old } for { $facts }.
    [on] { $heading } loses { $old } on { $subjects }.
    [for-on] { $heading } loses { $old } for { $facts } on { $subjects }.
   *[everywhere] { $heading } loses { $old }.
}
value-gained-and-lost = { $holds ->
    [for] { $heading } gains { $new } and loses { $old } for { $facts }.
    [on] { $heading } gains { $new } and loses { $old } on { $subjects }.
    [for-on] { $heading } gains { $new } and loses { $old } for { $facts } on { $subjects }.
   *[everywhere] { $heading } gains { $new } and loses { $old }.
}
status-changed = { $holds ->
    [for] Status changes from { $old } to { $new } for { $facts }.
    [on] Status changes from { $old } to { $new } on { $subjects }.
    [for-on] Status changes from { $old } to { $new } for { $facts } on { $subjects }.
   *[everywhere] Status changes from { $old } to { $new }.
}
summary-of-support = { $added ->
    [0] none
   *[other] { $added }
} added, { $dropped ->
    [0] none
   *[other] { $dropped }
} dropped, { $changed ->
    [0] { $all } in all
   *[other] { $changed } changed, { $all } in all
}
summary-of-components = { $added ->
    [0] none
   *[other] { $added }
} added, { $updated ->
    [0] none
   *[other] { $updated }
} { $downgraded ->
    [0] updated
   *[other] updated, { $downgraded } downgraded
}, { $unchanged ->
    [0] none
   *[other] { $unchanged }
} { $dropped ->
    [0] unchanged
   *[other] unchanged, { $dropped } dropped
}

## When something held

stay-listed = { $span ->
    [new] First listed in { $first }.
    [once] Listed only in { $first }.
    [still] First listed in { $first }, and still listed in { $last }.
   *[ended] First listed in { $first }, and last in { $last }.
}
# The same where the releases before $first are not all recorded.
stay-recorded = { $span ->
    [new] First recorded in { $first }.
    [once] Listed only in { $first }.
    [still] First recorded in { $first }, and still listed in { $last }.
   *[ended] First recorded in { $first }, and last in { $last }.
}
stay-in-doubt = { $lacking ->
    [earlier] Not every earlier release is recorded.
    [later] Not every later release is recorded.
   *[other] Not every other release is recorded.
}
stay-with-status = With this status: { $stay }
stay-of-some = { $some ->
    [ended] For some, it ended sooner.
    [began] For some, it began in { $versions }.
   *[either] For some, it began later or ended sooner.
}
# Starts a detail in a grid's cell. $label is a value, such as "24.04, preview".
grid-detail-of = { $label }:
only-on = Only on { $subjects }.
grid-last-listed = Last listed in { $version }.
grid-dropped = { $key } is no longer supported. Its last release is { $product } { $version }.
issue-story = { $event ->
   *[found] Found in { $versions }
    [fixed] Fixed in { $versions }
    [found-again] Found again in { $versions }
    [fixed-again] Fixed again in { $versions }
    [open] Open in { $versions }
}
releases-from-to = { $first } to { $last }
version-withdrawn = { $version } (withdrawn)

## The end of a line of releases. $when is a day, a month, another line or a number, as $kind says.

later-line = { $when ->
    [1] the next line
    [2] the second line after it
    [3] the third line after it
    [4] the fourth line after it
   *[other] the last of the { $when } lines after it
}
months-after = { $when ->
    [1] a month after its first release
   *[other] { $when } months after its first release
}
days-after = { $when ->
    [1] a day after its first release
   *[other] { $when } days after its first release
}
line-ends = { $kind ->
   *[day] The end of life of { $line } is { $when }.
    [with] The end of life of { $line } is the day on which { $when } is released.
    [with-later] The end of life of { $line } is the day on which { later-line } is released.
    [months-after] The end of life of { $line } is { months-after }.
    [days-after] The end of life of { $line } is { days-after }.
    [ended-with] { $line } reached its end of life when { $when } was released.
    [ended] { $line } has reached its end of life, on a day that is not recorded.
    [expected-in] The end of life of { $line } is expected in { $when }.
    [expected-on] The end of life of { $line } is expected on { $when }.
    [was-expected-in] The end of life of { $line } was expected in { $when }.
    [was-expected-on] The end of life of { $line } was expected on { $when }.
}
line-extended = { $kind ->
   *[day] { $line } has extended support until { $when }.
    [with] { $line } has extended support until { $when } is released.
    [with-later] { $line } has extended support until { later-line } is released.
    [months-after] { $line } has extended support until { months-after }.
    [days-after] { $line } has extended support until { days-after }.
    [ended-with] The extended support of { $line } ended when { $when } was released.
    [ended] The extended support of { $line } has ended, on a day that is not recorded.
    [expected-in] The extended support of { $line } is expected to end in { $when }.
    [expected-on] The extended support of { $line } is expected to end on { $when }.
    [was-expected-in] The extended support of { $line } was expected to end in { $when }.
    [was-expected-on] The extended support of { $line } was expected to end on { $when }.
}
# The same for a table's cell, which may also be that of an announced line's first release.
line-end = { $kind ->
   *[day] { $when }
    [with] the day on which { $when } is released
    [with-later] the day on which { later-line } is released
    [months-after] { months-after }
    [days-after] { days-after }
    [ended-with] reached when { $when } was released
    [ended] reached on a day that is not recorded
    [expected-in] expected in { $when }
    [expected-on] expected on { $when }
    [was-expected-in] was expected in { $when }
    [was-expected-on] was expected on { $when }
}

## Whether a reader's $system is supported. $status is the label of a site's own status.

verdict = { $standing ->
   *[supported] { $system } is supported in { $product } { $version }.
    [still-supported] { $system } is still supported in { $product } { $version }.
    [preview] { $system } is in preview in { $product } { $version }.
    [deprecated] { $system } is deprecated in { $product } { $version }.
    [partial] { $system } is partly supported in { $product } { $version }.
    [supported-as] { $system } is supported ({ $status }) in { $product } { $version }.
    [unsupported] { $system } is not supported in { $product } { $version }.
    [unsupported-as] { $system } is not supported ({ $status }) in { $product } { $version }.
    [dropped] { $system } is no longer supported in { $product } { $version }.
    [not-listed] { $system } is not listed in { $product } { $version }. That does not mean that it is unsupported.
    [not-recorded] { $system } is not recorded in { $product } { $version }. That does not mean that it is unsupported.
}
# Follows a verdict on a device with an operating system, for the part that is better off.
verdict-of-part = { $standing ->
   *[supported] { $system } itself is supported.
    [preview] { $system } itself is in preview.
    [deprecated] { $system } itself is deprecated.
    [partial] { $system } itself is partly supported.
    [supported-as] { $system } itself is supported ({ $status }).
}
verdict-other-name = { $product } { $version } calls it { $name }.
newest-release = { $is_certain ->
   *[yes] The newest release that supports { $system } is { $product } { $version }.
    [no] The newest release that is recorded to support { $system } is { $product } { $version }.
}
no-newest-release = { $is_certain ->
   *[yes] No regular release supports { $system }.
    [no] No regular release is recorded to support { $system }.
}

## What `relbook supports` lists below its verdict. $title is a dataset's.

supports-listed = { $title }: { $facts }.
supports-nothing = { $title }: nothing is listed.
supports-not-recorded = { $title }: not recorded.
supports-issues = { $count ->
    [0] No open issue concerns it.
    [one] One open issue concerns it:
   *[other] { $count } open issues concern it:
}
supports-issues-not-recorded = Its known issues are not all recorded.

## The steps that open the upgrade guide. $title is a dataset's, and $version the release to go to.

steps-lead = { $is_upgrade ->
   *[yes] Before you upgrade:
    [no] Before you go back:
}
steps-none = Nothing has to change first. Checked: { $titles }.
step-move = { $has_instead ->
   *[yes] { $title }: Move from { $setting } first. { $version } lists { $instead }.
    [no] { $title }: { $version } lists nothing in place of { $setting }.
}
step-replace = { $is_certain ->
    [yes] { $title }: { $version } drops { $dropped }. Change first: it lists { $instead }.
   *[no] { $count ->
        [one] { $title }: { $version } drops { $dropped }. If you use that, change first: it lists { $instead }.
       *[other] { $title }: { $version } drops { $dropped }. If you use one of them, change first: it lists { $instead }.
    }
}
# $count is the number of facts that are dropped.
step-drop = { $title }: { $version } drops { $dropped }, and lists nothing in its place.
step-change = { $is_certain ->
    [yes] { $title }: { $heading } changes from { $old } to { $new }.
   *[no] { $title }: If you use { $facts }, { $heading } changes from { $old } to { $new }.
}
step-needs = { $title }: { $version } lists { $facts }. Check yours against that.
step-none-listed = { $title }: { $version } records none for { $system }.
step-component = { $name } is not part of { $product } { $version }.
step-path = { $count ->
    [one] Install { $product } { $versions } first.
   *[other] Install { $product } { $versions } first, in turn.
}
step-unsupported-on-the-way = { $product } { $version }, which is on the way, does not support { $system }.
step-entries = { $count ->
    [one] One upgrade step concerns you.
   *[other] { $count } upgrade steps concern you.
}
step-breaking = { $count ->
    [one] One breaking change concerns you.
   *[other] { $count } breaking changes concern you.
}
step-not-checked = Not compared, since at least one of the two releases has no record: { $titles }.
step-breaking-not-checked = Not every breaking change on the way is recorded.

## The releases to install in turn. Each sentence after the lead is about the step to one of them.

path-heading = Upgrade path
path-lead = This upgrade cannot be made in one step. Install these releases in turn:
path-stop = No upgrade may pass over { $product } { $version }.
path-max-step = { $count ->
    [one] An upgrade crosses one line at a time.
   *[other] An upgrade crosses at most { $count } lines at a time.
}
path-component-stop = It ships the version of { $name } that must run before any later line: { $version }, or a later patch of it.
path-stop-not-shipped = { $name } must run { $version }, or a later patch of it, before any later line. No release on the way ships that.
path-stop-not-checked = { $name } must run { $version }, or a later patch of it, before any later line. The record does not say whether this upgrade passes over that.
path-withdrawn = { $product } { $version } is withdrawn, and no other release can take its place on the way.
path-downgrade = This is a downgrade of { $name }, from { $old } to { $new }.

# In llms.txt, the heading above the pages that the navigation has.
llms-pages = Pages

## The titles of admonitions

admonition-note = Note
admonition-tip = Tip
admonition-hint = Hint
admonition-important = Important
admonition-attention = Attention
admonition-caution = Caution
admonition-warning = Warning
admonition-danger = Danger
admonition-error = Error
admonition-seealso = See also
admonition-versionadded = Added in version { $version }
admonition-versionchanged = Changed in version { $version }
admonition-versionremoved = Removed in version { $version }
admonition-deprecated = Deprecated since version { $version }

## Labels within a page. Most are for screen readers.

heading-link = Link to this section
footnote = Footnote { $number }
footnote-back = Back to the text
# The box of a task list's item.
task = { $is_done ->
    [yes] Done
   *[no] Not done
}
# Opens something that has no title, or leads to a notice's own address.
details = Details
    .in-brackets = details
# A card or a block that is a link, and has no words for it.
unnamed-link = Link
# Opens the names that a count stands for.
show-all = Show all { $count }

## Tables and grids

legend = Legend
table-note = Note { $number }
# Opens a note that holds for only some rows.
note-on = On { $subjects }:
history-of = History of { $name }
version-default = (default)
# Follows the name of a component that was renamed.
component-was = (was { $old })
# Each mark's word follows a value in Markdown. Its label is for screen readers, and its meaning for the legend.
mark-new = new
    .label = new in this release
mark-partly-new = new: { $names }
mark-changed = changed
    .label = changed
    .meaning = Differs from the release before
# The answer in a cell of a grid, and its meaning in the legend.
sign-yes = Supported
    .meaning = Supported
sign-some = Only on some
    .meaning = Only on some of what the row or column stands for
sign-no = Not supported
    .meaning = Not supported
sign-not-listed = Not listed
    .meaning = Not listed, which does not mean unsupported
sign-not-recorded = Not recorded
    .meaning = Not recorded for this release
# Heads the facts that have no value in a column.
grid-not-given = Not given
components-removed = No longer included: { $components }.

## What a directive says when it has nothing to show. $title names a dataset or a list.

no-release = No release has been published yet.
part-not-recorded = { $has_some ->
    [yes] { $title }: not recorded for { $product } { $version }, so this list may not be whole.
   *[no] { $title }: not recorded for { $product } { $version }.
}
title-not-recorded = { $title }: not recorded for { $versions }.
not-recorded-for = Not recorded for { $versions }.
table-empty = { $title }: nothing is listed for { $product } { $version }.
# It can use $product and $version.
grid-not-recorded = { $title }: not recorded for these releases.
grid-empty = { $title }: nothing is listed here.
matrix-not-recorded = { $title }: not recorded for any release.
compare-too-few = There is nothing to compare until two releases are published.
no-components = { $product } { $version } lists no components.
no-entries = { $product } { $version } has no changelog entries.
no-highlights = { $product } { $version } has no highlights.
no-upgrade-steps = { $product } { $version } has no upgrade steps.
no-contributors = No contributor is recorded for { $product } { $version }.
no-breaking-changes = { $product } { $version } has no breaking changes.
no-known-issues = { $product } { $version } has no known issues.
no-resolved-issues = { $product } { $version } resolves no known issues.
no-advisories = No security advisory is recorded.
changes-no-earlier = { $has_title ->
    [yes] { $title }: { $product } { $version } has no earlier release to be compared with.
   *[no] { $product } { $version } has no earlier release to be compared with.
}
changes-none = { $has_title ->
    [yes] { $title }: no changes since { $product } { $version }.
   *[no] Support is unchanged since { $product } { $version }.
}
changes-not-recorded = { $title }: not recorded for { $versions }, so there is nothing to compare.

## The changelog

# The $title of the entries, where they are not recorded.
title-entries = Changelog entries
released-on = Released on { $day }.
not-yet-released = Not yet released.
date-not-recorded = The date of release is not recorded.
changelog-see = See the notes for { $release }.
changelog-empty = { $has_component ->
    [yes] { $has_since ->
        [yes] There are no changelog entries for { $component } since { $product } { $version }.
       *[no] There are no changelog entries for { $component }.
    }
   *[no] { $has_since ->
        [yes] There are no changelog entries since { $product } { $version }.
       *[no] There are no changelog entries.
    }
}
changelog-left-out = { $count ->
    [one] The entries of { $count } earlier release are not shown here.
   *[other] The entries of { $count } earlier releases are not shown here.
}

# Follows an entry. $names are its tickets, pull requests and authors.
entry-credit = ({ $names })
# Starts a highlight or an upgrade step that is about one component.
entry-of-component = { $name }:
# Stands below an entry that has `affects`. $whom is a list of entry-affects.
entry-concerns = Applies only to: { $whom }
# $title is a dataset's.
entry-affects = { $keys } ({ $title })
contributors-thanks = Thanks to those who made these changes:
# The changelog's filter. Any page may have one.
script-filter = Filter the changelog
script-filter-by = { $what ->
   *[component] Component
    [category] Category
    [tag] Tag
}
script-filter-all = All
script-filter-clear = Show everything
script-filter-count = { $count ->
    [0] No release has such entries.
    [one] One release has such entries.
   *[other] { $count } releases have such entries.
}

## What opens a release's page

summary-lead = Before you upgrade:
summary-nothing = No upgrade step or breaking change is recorded.
summary-stop = No upgrade may pass over this release
summary-steps = { $count ->
    [one] 1 step to take
   *[other] { $count } steps to take
}
summary-breaking = { $count ->
    [one] 1 breaking change
   *[other] { $count } breaking changes
}
summary-dropped = Some support ends
summary-not-recorded = Not every change is recorded
# Stands where a release has no highlights.
summary-entries = { $count ->
    [one] 1 change is listed in the changelog.
   *[other] { $count } changes are listed in the changelog.
}

## Known issues, breaking changes and advisories

breaking-in-changelog = The changelog lists breaking changes for { $components }.
issues-in-changelog = The changelog lists known issues for { $components }.
# Opens a list of issues that were found before a gap in the record.
issues-unconfirmed = { $count ->
    [one] It is not recorded whether { $product } { $version } has this issue of an earlier release:
   *[other] It is not recorded whether { $product } { $version } has these issues of earlier releases:
}
# These stand in the line of small print below a notice's title. $count is the number of $versions.
issue-open = Open
change-breaking = Breaking in { $version }
change-announced = Announced in { $versions }
change-upcoming = { $count ->
    [0] Upcoming: takes effect in a later release
   *[other] Upcoming: takes effect in { $versions }
}
change-takes-effect = { $count ->
    [0] Takes effect in a later release
   *[other] Takes effect in { $versions }
}
notice-affects = { $title }: { $keys }
notice-severity = Severity: { $severity }
severity = { $level ->
   *[low] low
    [medium] medium
    [high] high
    [critical] critical
}
notice-score = CVSS { $score }
# The headings of an advisory's table, and its cells.
advisory-affected = Affected
advisory-unknown = May be affected
advisory-fixed-in = Fixed in
advisory-shipped-in = Shipped in
advisory-in-product = In { $product }
# After a fixed advisory's ids, among the entries of a product that another ships.
shipped-severity = severity { $severity }
advisory-not-recorded = not recorded
advisory-fix = { $count ->
    [0] no fix is recorded
   *[other] { $is_open ->
        [yes] { $versions }, but it came back
       *[no] { $versions }
    }
}
advisory-fix-withdrawn = { $count ->
    [one] only in { $versions }, which is withdrawn
   *[other] only in { $versions }, which are withdrawn
}
# Under the table.
advisory-unknown-meaning = Where a release may be affected, the record shows neither the flaw nor its fix in it.
advisory-earlier = Whether it affects earlier lines ({ $versions }) is not recorded.
advisories-subscribe = Subscribe to these advisories
advisories-feed = Security advisories for { $product }
# The title of an entry in that feed.
advisories-entry = { $has_ids ->
    [yes] { $title } ({ $ids })
   *[no] { $title }
}

## The list of releases, and the lifecycle's table and timeline

column-product = Product
column-latest = Latest release
column-date = Date
column-stream = Stream
list-no-date = not recorded
# The stream of a release that names none.
list-main-stream = main
badge-latest = latest
badge-draft = draft
badge-withdrawn = withdrawn
# Follows a component's version that is lower than the one before.
badge-downgrade = downgrade
# Long-term support.
badge-lts = LTS
lifecycle-line = Line
lifecycle-first = First release
lifecycle-newest = Newest release
lifecycle-only-fixes = Only fixes after
lifecycle-end = End of life
lifecycle-extended = Extended support until
lifecycle-no-date = date not recorded
lifecycle-all-withdrawn = all withdrawn
lifecycle-not-stated = not stated
lifecycle-subscribe = Add these dates to your calendar
calendar = Lifecycle of { $product }
calendar-event = { $event ->
   *[first-release] { $product } { $line }: first release
    [active-until] { $product } { $line }: only fixes after this day
    [end-of-life] { $product } { $line }: end of life
    [extended-until] { $product } { $line }: last day of extended support
}
chart = The lines of the table above, on a timeline
chart-line = { $is_lts ->
    [yes] { $line } { badge-lts }
   *[no] { $line }
}
# The timeline's legend.
chart-release = A release
chart-active = Maintained
chart-fixes = Only fixes
chart-extended = Extended support
chart-expected = Until its expected end
chart-unknown = No end is known

## Widgets. An exported page has a link to the site in place of each.

widget-matrix = Open the interactive compatibility matrix
widget-compare = Compare any two releases
widget-lifecycle-timeline = See these dates on a timeline
compare-without-script = Each release's notes say what changed since the release before it.

## The PDF

# Heads the list of its sections.
pdf-contents = Contents

## Banners

banner-draft = Draft.
    .meaning = This page is not published, and may change.
banner-release = { $standing ->
    [withdrawn] { $product } { $version } is withdrawn.
    [older] { $product } { $version } is an older release.
    [stream] { $product } { $version } is in the { $stream } stream.
   *[preview] { $product } { $version } is a preview release.
}
banner-latest = The latest is { $release }.
banner-correction = Corrected on { $day }
applies-to = Applies to { $systems }.
newer-patch = { $version } has a newer patch, { $patch }.
line-is-lts = { $line } has long-term support.
line-only-fixes = After { $day }, { $line } gets only fixes.

## A key's history page

heading-timeline = Timeline
heading-what-changed = What changed
heading-issues = Issues
# A key's state in a release that has no row for it. A component is "not included".
timeline-not-supported = not supported
timeline-not-included = not included
timeline-not-recorded = not recorded
history-no-change = No change is recorded.
history-added = Added.
history-added-at = Added at version { $version }.
history-dropped = Dropped.
history-version = Version { $version }.
# $link is a link with the words of the next message.
history-see = See { $link }.
history-see-link = the release's notes

## `relbook notes`, `relbook diff` and the feed. $earlier is the version that a diff starts from.

heading-breaking = Breaking changes
heading-upcoming = Upcoming breaking changes
heading-known = Known issues
heading-new-issues = New known issues
heading-resolved = Resolved issues
heading-support-changes = Support changes
heading-changelog = Changelog
heading-changed-components = More changes, in the full notes
heading-contributors = Contributors
heading-unconfirmed-changes = Changes that are not recorded in { $version }
heading-unconfirmed-issues = Issues of { $earlier } that are not recorded in { $version }
feed-released = { $product } { $version } was released on { $day }.
notes-in-full = The full notes are at { $address }.
# The correction's text follows.
correction = Corrected on { $day }:
diff-title = { $product }: from { $earlier } to { $version }
diff-gap = The record has a gap: { $earlier } and { $version } have no recorded release in common, so more may have changed than is listed here.
# $summary is `summary-of-support` or `summary-of-components`, with a capital.
diff-summary = { $summary }.
diff-added = Added: { $name } { $version }
diff-dropped = Dropped: { $name } { $version }
diff-updated = { $is_renamed ->
    [yes] { $name } (renamed from { $old_name }): { $versions }
   *[no] { $name }: { $versions }
}
# The note of a dropped component follows.
diff-note = Its note in { $version }:

## `relbook review`, which compares the sources before and after a change

review-title = What this change means for readers
review-nothing = No fact, entry, notice, date, page or anchor changes.
review-section = { $is_draft ->
    [yes] In drafts
   *[no] In what is published
}
review-release = { $product } { $version }
review-release-added = { $has_previous ->
    [yes] This release is new. Its facts are compared here with those of { $previous }.
   *[no] This release is new.
}
review-release-removed = This release is removed.
review-draft = { $is_draft ->
    [yes] This release was published, and becomes a draft.
   *[no] This release was a draft, and is now published.
}
review-errors = There are errors here before the change or after it, so what is listed may be wrong.
# Under a dataset's title.
review-recorded = { $is_recorded ->
    [yes] This is now recorded.
   *[no] This is no longer recorded.
}
review-also = The same changes are made in { $versions }.
# Rows that change nothing in what is supported.
review-listed = Now listed as { $status }: { $facts }.
review-unlisted = No longer listed as { $status }: { $facts }.
# $field is a column's heading, or the message review-key.
review-change = { $change ->
    [set] { $has_facts ->
        [yes] { $field } is now “{ $new }” for { $facts }.
       *[no] { $field } is now “{ $new }”.
    }
    [unset] { $has_facts ->
        [yes] { $field } is no longer “{ $old }” for { $facts }.
       *[no] { $field } is no longer “{ $old }”.
    }
   *[changed] { $has_facts ->
        [yes] { $field } changes from “{ $old }” to “{ $new }” for { $facts }.
       *[no] { $field } changes from “{ $old }” to “{ $new }”.
    }
}
review-field = { $field }: { $value }
review-flag = { $is_set ->
    [yes] yes
   *[no] no
}
# What the keys of releases, rows, entries, notices and lines are called.
review-key = { $key ->
    [date] Date
    [previous] Previous release
    [includes] Included releases
    [not-recorded] What is not recorded
    [stream] Stream
    [prerelease] Pre-release
    [withdrawn] Withdrawal
    [stop] Required stop
    [meta] Metadata
    [status] Status
    [note] Note
    [links] Link
    [default-version] Default version
    [renamed-from] Former name
    [title] Title
    [text] Text
    [refs] References
    [by] Credit
    [tags] Tags
    [affects] Affects
    [url] Link
    [found] First affected release
    [fixed] Release with the fix
    [announced] Release that announces it
    [effective] Release in which it takes effect
    [resolution] Resolution
    [severity] Severity
    [score] Score
    [cve] CVE
    [ghsa] GHSA
    [cvss] CVSS
    [lts] Long-term support
    [expected] Expected release
    [active-until] End of full support
    [end-of-life] End of life
    [extended-until] End of extended support
   *[other] { $key }
}
# An entry, a notice, a line or a correction. Its fields follow in a list.
review-thing = { $state ->
    [added] New: { $name }
    [removed] Removed: { $name }
   *[changed] Edited: { $name }
}
review-entry = { $text } ({ $component }, { $category })
review-notice = { $title } ({ $id })
review-corrections = Corrections
review-lifecycle = Lifecycle
review-unreleased = Unreleased entries
review-pages = Pages
review-page = { $state ->
    [added] The page { $path } is new.
    [redirected] The page { $path } now leads to another.
   *[removed] The page { $path } is gone.
}
review-anchors = { $is_new ->
    [yes] { $count ->
        [one] { $path } gains an anchor:
       *[other] { $path } gains { $count } anchors:
    }
   *[no] { $count ->
        [one] { $path } loses an anchor:
       *[other] { $path } loses { $count } anchors:
    }
}
# Ends a list that is cut short.
review-more = … and { $count } more, which the review as JSON has.
review-cut = The rest does not fit in a comment. The review as JSON has all of it.

## The frame of a page

layout-skip = Skip to content
layout-skip-to-contents = Skip to “On this page”
layout-contents = On this page
layout-previous = Previous
layout-next = Next
layout-edit = Edit this page
layout-feed = Release feed
layout-credit = Made with relbook
# Screen readers say these, for a button that shows only an icon or for a group of links.
layout-language = Language
layout-menu = Menu
layout-dark = Dark colours
layout-site = Site
layout-breadcrumbs = Breadcrumbs
layout-pager = Previous and next
layout-links = Links
layout-announcement = Announcement
# Badges beside a release.
badge-older = older
badge-preview = preview
# Beside a release in the picker. $end is the message line-end.
picker-newer-patch = newer patch: { $version }
picker-end = end of life: { $end }
# The line under the title of a release's page.
release-line-no-date = Date not recorded
release-line-draft = Not yet released
release-line-reading-time = { $minutes } min read
release-line-systems = Applies to { $systems }
not-found-title = Page not found
not-found-text = The address may be mistyped, or the page may have moved.
not-found-latest = Latest release: { $version }
# Never shown. A search for these words leads to the table of the dataset with this $title.
search-supported = supported { $title }
redirect-title = Redirecting
redirect-text = This page has moved to { $link }.

## What scripts add to any page. Every page loads the messages whose ids start with script-.

script-copy = Copy
script-copied = Copied
script-close = Close
# The mark on a timeline, and where a line of releases stands today.
script-today = Today
script-stage = { $stage ->
   *[maintained] maintained now
    [fixes] only fixes now
    [extended] extended support now
    [ended] ended
}
script-search = Search
script-search-hint = Type a word, a version or part of an identifier.
script-search-failed = Search could not be loaded.
script-search-no-index = The search index could not be loaded.
script-search-results = Results
script-search-more = Show more
script-no-match = Nothing matches “{ $typed }”.
# $has_more says that these are only the first results.
script-search-count = { $has_more ->
    [yes] The first { script-search-number }
   *[no] { script-search-number }
}
# The same where a slip was corrected, and $terms were looked for in its place.
script-search-corrected = { $has_more ->
    [yes] The first { script-search-number } for “{ $terms }”
   *[no] { script-search-number } for “{ $terms }”
}
script-search-number = { $count ->
    [one] { $count } result
   *[other] { $count } results
}

## The fields of the matrix and the upgrade guide

field-from = From
field-to = To
field-swap = Swap
field-system = Your system
field-hint = Type part of a name
field-any = Any
# Any version of one $kind of system.
field-any-of-kind = { $kind } (any)
field-components = Components that you use: { $names }
field-all-components = all

## What the matrix and the upgrade guide share

answer-failed = This could not be loaded. Reload the page to try again.
answer-no-release = There is no release { $name }.
answer-unknown = No release lists “{ $name }”. The answer is not narrowed to it.
fold-loading = Loading…
fold-open-all = Unfold everything
# Is printed in place of what is still folded.
fold-not-loaded = More is not loaded. Choose “Unfold everything” before you print.
# The title of the fold that holds what is not about the reader's system.
fold-others = { $count ->
    [one] { $what ->
       *[changes] 1 change that does not concern your system
        [breaking] 1 breaking change that does not concern your system
        [versions] 1 version change that does not concern your system
        [steps] 1 step that does not concern your system
        [components] 1 component that does not concern your system
        [issues] 1 issue that does not concern your system
    }
   *[other] { $what ->
       *[changes] { $count } changes that do not concern your system
        [breaking] { $count } breaking changes that do not concern your system
        [versions] { $count } version changes that do not concern your system
        [steps] { $count } steps that do not concern your system
        [components] { $count } components that do not concern your system
        [issues] { $count } issues that do not concern your system
    }
}

## The matrix. $key is the reader's choice, such as a GPU, and $title its dataset's.

matrix-instead = { $product } { $version } is shown instead.
# Follows the first and the last release that support a system.
matrix-interrupted = Some releases in between do not list it.
matrix-not-supported = Not supported: { $product } { $version } lists nothing here for { $key }.
matrix-not-listed = Not listed: { $product } { $version } says nothing here of { $key }.
matrix-issues = Open issues
matrix-no-issue = No open issue names { $key }.
matrix-general-issues = Issues that name no { $title } ({ $count })

## The upgrade guide, which goes from the release $earlier to the release $version

guide-choose = Choose two different releases.
guide-title = From { $product } { $earlier } to { $version }.
# $others are the releases on the branch that the reader leaves.
guide-route = { $kind ->
   *[upgrade] This upgrade spans { guide-releases }.
    [back] This goes back by { guide-releases }.
    [branch] This spans { guide-releases }. { $earlier } is on another branch, so { $version } may lack changes of { $others }.
}
guide-releases = { $count ->
    [one] { $count } release
   *[other] { $count } releases
}
# The headings that `relbook diff` does not have.
guide-highlights = Highlights of { guide-releases }
guide-support = Support
guide-components = Component versions
guide-entries = Changes by component
guide-open-issues = Issues open in { $version }
# Under a heading that has nothing to list.
guide-none = None.
guide-none-recorded = None is recorded.
guide-no-changes = No changes.
guide-no-changes-for-you = No changes for your system.
# Cells of the table of components. $title is the dataset that one has moved to.
guide-dropped = dropped
guide-moved = moved to { $title }
# A long guide loads a component's entries a few releases at a time.
guide-earlier = Show earlier changes ({ guide-releases } left)
guide-repeats = These releases only repeat entries that are listed above, or that both ends have.
