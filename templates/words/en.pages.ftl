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
# The headings of an advisory's table, and the cell under the second.
advisory-affected = Affected
advisory-fixed-in = Fixed in
advisory-fix = { $count ->
    [0] no fix is recorded
   *[other] { $is_open ->
        [yes] { $versions }, but it came back
       *[no] { $versions }
    }
}

## The list of releases, and the lifecycle's table and timeline

column-date = Date
column-stream = Stream
list-no-date = not recorded
# The stream of a release that names none.
list-main-stream = main
badge-latest = latest
badge-draft = draft
badge-withdrawn = withdrawn
# Long-term support.
badge-lts = LTS
lifecycle-line = Line
lifecycle-first = First release
lifecycle-newest = Newest release
lifecycle-only-fixes = Only fixes after
lifecycle-end = End of life
lifecycle-no-date = date not recorded
lifecycle-all-withdrawn = all withdrawn
lifecycle-not-stated = not stated
chart = The lines of the table above, on a timeline
chart-line = { $is_lts ->
    [yes] { $line } { badge-lts }
   *[no] { $line }
}
# The timeline's legend.
chart-release = A release
chart-active = Maintained
chart-fixes = Only fixes
chart-expected = Until its expected end
chart-unknown = No end is known

## Widgets. An exported page has a link to the site in place of each.

widget-matrix = Open the interactive compatibility matrix
widget-compare = Compare any two releases
widget-lifecycle-timeline = See these dates on a timeline
compare-without-script = Each release's notes say what changed since the release before it.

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
heading-changed-components = Components with changes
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
