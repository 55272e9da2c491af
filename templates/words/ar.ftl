### Modern Standard Arabic, model-translated from en.ftl. It has not been reviewed by a native speaker.
###
### To reword a message, write it under the same id in your site's templates/words/ar.ftl.

## Dates

date = { $day } { $month ->
    [1] يناير
    [2] فبراير
    [3] مارس
    [4] أبريل
    [5] مايو
    [6] يونيو
    [7] يوليو
    [8] أغسطس
    [9] سبتمبر
    [10] أكتوبر
    [11] نوفمبر
   *[12] ديسمبر
} { $year }
date-month = { $month ->
    [1] يناير
    [2] فبراير
    [3] مارس
    [4] أبريل
    [5] مايو
    [6] يونيو
    [7] يوليو
    [8] أغسطس
    [9] سبتمبر
    [10] أكتوبر
    [11] نوفمبر
   *[12] ديسمبر
} { $year }

## Lists

list-separator = { $has_commas ->
    [yes] {"؛ "}
   *[no] {"، "}
}
list-and = { $has_commas ->
    [yes] { $others }؛ و{ $last }
   *[no] { $others } و{ $last }
}
list-or = { $has_commas ->
    [yes] { $others }؛ أو { $last }
   *[no] { $others } أو { $last }
}

## The built-in statuses, categories and columns

status-supported = مدعوم
    .meaning = مدعوم بالكامل.
status-preview = معاينة
    .meaning = متاح للتجربة قبل الدعم الكامل.
status-deprecated = متقادم
    .meaning = لا يزال مدعومًا، لكن من المقرر إيقاف دعمه.
status-partial = جزئي
    .meaning = مدعوم ضمن الحدود المذكورة في ملاحظته.
status-unsupported = غير مدعوم
    .meaning = غير مدعوم.

category-highlights = أبرز المستجدات
category-upgrade = قبل الترقية
category-breaking = تغييرات كاسرة للتوافق
category-added = الإضافات
category-changed = التغييرات
category-deprecated = الميزات المتقادمة
category-removed = ما أُزيل
category-optimized = التحسينات
category-fixed = المشكلات المحلولة
category-security = الأمان
category-known-issues = المشكلات المعروفة
category-upcoming = التغييرات القادمة

dataset-components = المكوّنات
column-component = المكوّن
column-version = النسخة
column-release = الإصدار
column-status = الحالة
tab-other = أخرى

## Facts and keys within a sentence

fact-with-status = { $fact } ({ $status })
fact-for-system = { $fact } (لأجل { $system })
key-with-setting = { $key } مع { $setting }
no-value = لا شيء
naming-all-others = كل ما عدا ذلك
naming-values = { $heading } { $values }
naming-with = { $keys } مع { $values }
count-of-keys = { $title } ({ $shares })
count-of-facts = { $count ->
    [zero] { $count } تكوين
    [one] تكوين واحد
    [two] تكوينين
    [few] { $count } تكوينات
    [many] { $count } تكوينًا
   *[other] { $count } تكوين
}
count-in-row = { $count } من أصل { $whole } مما يمثّله هذا الصف
share = { $size ->
    [single] 1
    [all] الكل وعدده { $whole }
   *[some] { $part } من أصل { $whole }
}
share-of-group = { $size ->
    [single] 1 من { $group }
    [all] كل { $group } وعددها { $whole }
   *[some] { $part } من أصل { $whole } من { $group }
}
share-of-others = { $part } من غيرها

## What changed between two releases

support-added = { $holds ->
    [on] يضيف { $product } { $version } دعم { $things } على { $subjects }.
   *[everywhere] يضيف { $product } { $version } دعم { $things }.
}
support-dropped = { $holds ->
    [on] يوقف { $product } { $version } دعم { $things } على { $subjects }.
   *[everywhere] يوقف { $product } { $version } دعم { $things }.
}
components-added = تمت إضافة { $things } في { $product } { $version }.
components-dropped = تمت إزالة { $things } في { $product } { $version }.
component-moved = تم نقل { $name }: يدرجه { $product } { $version } ضمن «{ $title }».
version-replaced = { $holds ->
    [on] يحل { $new } محل { $old } على { $subjects }.
   *[everywhere] يحل { $new } محل { $old }.
}
minimum-raised = { $holds ->
    [on] { $is_named ->
       *[yes] رُفع الحد الأدنى لنسخة { $name } من { $old } إلى { $new } على { $subjects }.
        [no] رُفع الحد الأدنى للنسخة من { $old } إلى { $new } على { $subjects }.
    }
   *[everywhere] { $is_named ->
       *[yes] رُفع الحد الأدنى لنسخة { $name } من { $old } إلى { $new }.
        [no] رُفع الحد الأدنى للنسخة من { $old } إلى { $new }.
    }
}
minimum-lowered = { $holds ->
    [on] { $is_named ->
       *[yes] خُفض الحد الأدنى لنسخة { $name } من { $old } إلى { $new } على { $subjects }.
        [no] خُفض الحد الأدنى للنسخة من { $old } إلى { $new } على { $subjects }.
    }
   *[everywhere] { $is_named ->
       *[yes] خُفض الحد الأدنى لنسخة { $name } من { $old } إلى { $new }.
        [no] خُفض الحد الأدنى للنسخة من { $old } إلى { $new }.
    }
}
minimum-narrowed = { $holds ->
    [on] أصبح دعم { $old } محصورًا في { $versions } على { $subjects }.
   *[everywhere] أصبح دعم { $old } محصورًا في { $versions }.
}
minimum-exception = { $holds ->
    [on] يُستثنى من ذلك { $fact }، فهو غير مدعوم على { $subjects }.
   *[everywhere] يُستثنى من ذلك { $fact }، فهو غير مدعوم.
}
key-renamed = تغيّر اسم { $old } إلى { $new }.
key-respelled = تغيّرت كتابة اسم { $old } إلى { $new }.
value-changed = { $holds ->
    [for] تتغير قيمة { $heading } من { $old } إلى { $new } في حالة { $facts }.
    [on] تتغير قيمة { $heading } من { $old } إلى { $new } على { $subjects }.
    [for-on] تتغير قيمة { $heading } من { $old } إلى { $new } في حالة { $facts } على { $subjects }.
   *[everywhere] تتغير قيمة { $heading } من { $old } إلى { $new }.
}
value-gained = { $holds ->
    [for] تمت إضافة { $new } إلى { $heading } في حالة { $facts }.
    [on] تمت إضافة { $new } إلى { $heading } على { $subjects }.
    [for-on] تمت إضافة { $new } إلى { $heading } في حالة { $facts } على { $subjects }.
   *[everywhere] تمت إضافة { $new } إلى { $heading }.
}
value-lost = { $holds ->
    [for] تمت إزالة { $old } من { $heading } في حالة { $facts }.
    [on] تمت إزالة { $old } من { $heading } على { $subjects }.
    [for-on] تمت إزالة { $old } من { $heading } في حالة { $facts } على { $subjects }.
   *[everywhere] تمت إزالة { $old } من { $heading }.
}
value-gained-and-lost = { $holds ->
    [for] تمت إضافة { $new } إلى { $heading } وإزالة { $old } في حالة { $facts }.
    [on] تمت إضافة { $new } إلى { $heading } وإزالة { $old } على { $subjects }.
    [for-on] تمت إضافة { $new } إلى { $heading } وإزالة { $old } في حالة { $facts } على { $subjects }.
   *[everywhere] تمت إضافة { $new } إلى { $heading } وإزالة { $old }.
}
status-changed = { $holds ->
    [for] تتغير حالة { $facts } من «{ $old }» إلى «{ $new }».
    [on] تتغير الحالة من «{ $old }» إلى «{ $new }» على { $subjects }.
    [for-on] تتغير حالة { $facts } من «{ $old }» إلى «{ $new }» على { $subjects }.
   *[everywhere] تتغير الحالة من «{ $old }» إلى «{ $new }».
}
summary-of-support = المضاف: { $added ->
    [0] لا شيء
   *[other] { $added }
}، ما أُوقف دعمه: { $dropped ->
    [0] لا شيء
   *[other] { $dropped }
}، { $changed ->
    [0] الإجمالي: { $all }
   *[other] ما تغيّر: { $changed }، الإجمالي: { $all }
}
summary-of-components = المضاف: { $added ->
    [0] لا شيء
   *[other] { $added }
}، المحدَّث: { $updated ->
    [0] لا شيء
   *[other] { $updated }
}، { $downgraded ->
    [0] دون تغيير:
   *[other] ما خُفضت نسخته: { $downgraded }، دون تغيير:
} { $unchanged ->
    [0] لا شيء
   *[other] { $unchanged }
}{ $dropped ->
    [0] {""}
   *[other] ، المُزال: { $dropped }
}

## When something held

stay-listed = { $span ->
    [new] أُدرج أول مرة في { $first }.
    [once] أُدرج في { $first } فقط.
    [still] أُدرج أول مرة في { $first }، ولا يزال مدرجًا في { $last }.
   *[ended] أُدرج أول مرة في { $first }، وآخر مرة في { $last }.
}
stay-recorded = { $span ->
    [new] سُجّل أول مرة في { $first }.
    [once] أُدرج في { $first } فقط.
    [still] سُجّل أول مرة في { $first }، ولا يزال مدرجًا في { $last }.
   *[ended] سُجّل أول مرة في { $first }، وآخر مرة في { $last }.
}
stay-in-doubt = { $lacking ->
    [earlier] ليست كل الإصدارات السابقة مسجّلة.
    [later] ليست كل الإصدارات اللاحقة مسجّلة.
   *[other] ليست كل الإصدارات الأخرى مسجّلة.
}
stay-with-status = بهذه الحالة: { $stay }
stay-of-some = { $some ->
    [ended] انتهى ذلك لبعضها في وقت أبكر.
    [began] بدأ ذلك لبعضها في { $versions }.
   *[either] بدأ ذلك لبعضها في وقت لاحق أو انتهى في وقت أبكر.
}
grid-detail-of = { $label }:
only-on = على { $subjects } فقط.
grid-last-listed = أُدرج آخر مرة في { $version }.
grid-dropped = لم يعد { $key } مدعومًا. آخر إصدار يدعمه هو { $product } { $version }.
issue-story = { $event ->
   *[found] اكتُشفت في { $versions }
    [fixed] أُصلحت في { $versions }
    [found-again] اكتُشفت مجددًا في { $versions }
    [fixed-again] أُصلحت مجددًا في { $versions }
    [open] مفتوحة في { $versions }
}
releases-from-to = { $first } إلى { $last }
version-withdrawn = { $version } (مسحوب)

## The end of a line of releases. $when is a day, a month, another line or a number, as $kind says.

later-line = { $when ->
    [1] السلسلة التالية
    [2] السلسلة الثانية بعدها
    [3] السلسلة الثالثة بعدها
    [4] السلسلة الرابعة بعدها
   *[other] السلسلة رقم { $when } بعدها
}
months-after = { $when ->
    [1] مرور شهر على إصدارها الأول
    [2] مرور شهرين على إصدارها الأول
    [3] مرور { $when } أشهر على إصدارها الأول
    [4] مرور { $when } أشهر على إصدارها الأول
    [5] مرور { $when } أشهر على إصدارها الأول
    [6] مرور { $when } أشهر على إصدارها الأول
    [7] مرور { $when } أشهر على إصدارها الأول
    [8] مرور { $when } أشهر على إصدارها الأول
    [9] مرور { $when } أشهر على إصدارها الأول
    [10] مرور { $when } أشهر على إصدارها الأول
   *[other] مرور { $when } شهرًا على إصدارها الأول
}
days-after = { $when ->
    [1] مرور يوم على إصدارها الأول
    [2] مرور يومين على إصدارها الأول
    [3] مرور { $when } أيام على إصدارها الأول
    [4] مرور { $when } أيام على إصدارها الأول
    [5] مرور { $when } أيام على إصدارها الأول
    [6] مرور { $when } أيام على إصدارها الأول
    [7] مرور { $when } أيام على إصدارها الأول
    [8] مرور { $when } أيام على إصدارها الأول
    [9] مرور { $when } أيام على إصدارها الأول
    [10] مرور { $when } أيام على إصدارها الأول
   *[other] مرور { $when } يومًا على إصدارها الأول
}
line-ends = { $kind ->
   *[day] تاريخ نهاية عمر السلسلة { $line } هو { $when }.
    [with] ينتهي عمر السلسلة { $line } يوم صدور { $when }.
    [with-later] ينتهي عمر السلسلة { $line } يوم صدور { later-line }.
    [months-after] ينتهي عمر السلسلة { $line } بعد { months-after }.
    [days-after] ينتهي عمر السلسلة { $line } بعد { days-after }.
    [ended-with] انتهى عمر السلسلة { $line } عند صدور { $when }.
    [ended] انتهى عمر السلسلة { $line } في يوم غير مسجّل.
    [expected-in] يُتوقع أن ينتهي عمر السلسلة { $line } في { $when }.
    [expected-on] يُتوقع أن ينتهي عمر السلسلة { $line } يوم { $when }.
    [was-expected-in] كان يُتوقع أن ينتهي عمر السلسلة { $line } في { $when }.
    [was-expected-on] كان يُتوقع أن ينتهي عمر السلسلة { $line } يوم { $when }.
}
line-extended = { $kind ->
   *[day] للسلسلة { $line } دعم ممتد حتى { $when }.
    [with] للسلسلة { $line } دعم ممتد حتى صدور { $when }.
    [with-later] للسلسلة { $line } دعم ممتد حتى صدور { later-line }.
    [months-after] للسلسلة { $line } دعم ممتد حتى { months-after }.
    [days-after] للسلسلة { $line } دعم ممتد حتى { days-after }.
    [ended-with] انتهى الدعم الممتد للسلسلة { $line } عند صدور { $when }.
    [ended] انتهى الدعم الممتد للسلسلة { $line } في يوم غير مسجّل.
    [expected-in] يُتوقع أن ينتهي الدعم الممتد للسلسلة { $line } في { $when }.
    [expected-on] يُتوقع أن ينتهي الدعم الممتد للسلسلة { $line } يوم { $when }.
    [was-expected-in] كان يُتوقع أن ينتهي الدعم الممتد للسلسلة { $line } في { $when }.
    [was-expected-on] كان يُتوقع أن ينتهي الدعم الممتد للسلسلة { $line } يوم { $when }.
}
line-end = { $kind ->
   *[day] { $when }
    [with] يوم صدور { $when }
    [with-later] يوم صدور { later-line }
    [months-after] بعد { months-after }
    [days-after] بعد { days-after }
    [ended-with] حلّ الموعد عند صدور { $when }
    [ended] حلّ الموعد في يوم غير مسجّل
    [expected-in] متوقع في { $when }
    [expected-on] متوقع يوم { $when }
    [was-expected-in] كان متوقعًا في { $when }
    [was-expected-on] كان متوقعًا يوم { $when }
}

## Whether a reader's $system is supported. $status is the label of a site's own status.

verdict = { $standing ->
   *[supported] إن { $system } مدعوم في { $product } { $version }.
    [still-supported] لا يزال { $system } مدعومًا في { $product } { $version }.
    [preview] إن { $system } في مرحلة المعاينة في { $product } { $version }.
    [deprecated] إن { $system } متقادم في { $product } { $version }.
    [partial] إن { $system } مدعوم جزئيًا في { $product } { $version }.
    [supported-as] إن { $system } مدعوم ({ $status }) في { $product } { $version }.
    [unsupported] إن { $system } غير مدعوم في { $product } { $version }.
    [unsupported-as] إن { $system } غير مدعوم ({ $status }) في { $product } { $version }.
    [dropped] لم يعد { $system } مدعومًا في { $product } { $version }.
    [not-listed] إن { $system } غير مدرج في { $product } { $version }. وهذا لا يعني أنه غير مدعوم.
    [not-recorded] إن { $system } غير مسجّل في { $product } { $version }. وهذا لا يعني أنه غير مدعوم.
}
verdict-of-part = { $standing ->
   *[supported] أما { $system } نفسه فمدعوم.
    [preview] أما { $system } نفسه ففي مرحلة المعاينة.
    [deprecated] أما { $system } نفسه فمتقادم.
    [partial] أما { $system } نفسه فمدعوم جزئيًا.
    [supported-as] أما { $system } نفسه فمدعوم ({ $status }).
}
verdict-other-name = اسمه في { $product } { $version } هو { $name }.
newest-release = { $is_certain ->
   *[yes] أحدث إصدار يدعم { $system } هو { $product } { $version }.
    [no] أحدث إصدار سُجّل أنه يدعم { $system } هو { $product } { $version }.
}
no-newest-release = { $is_certain ->
   *[yes] لا يوجد إصدار عادي يدعم { $system }.
    [no] لا يوجد إصدار عادي سُجّل أنه يدعم { $system }.
}

## What `relbook supports` lists below its verdict. $title is a dataset's.

supports-listed = { $title }: { $facts }.
supports-nothing = { $title }: لا شيء مدرج.
supports-not-recorded = { $title }: غير مسجّل.
supports-issues = { $count ->
    [0] لا توجد مشكلة مفتوحة تخصه.
    [one] توجد مشكلة مفتوحة واحدة تخصه:
    [two] توجد مشكلتان مفتوحتان تخصانه:
    [few] توجد { $count } مشكلات مفتوحة تخصه:
    [many] توجد { $count } مشكلة مفتوحة تخصه:
   *[other] توجد { $count } مشكلة مفتوحة تخصه:
}
supports-issues-not-recorded = ليست كل مشكلاته المعروفة مسجّلة.

## The steps that open the upgrade guide. $title is a dataset's, and $version the release to go to.

steps-lead = { $is_upgrade ->
   *[yes] قبل الترقية:
    [no] قبل الرجوع إلى إصدار أقدم:
}
steps-none = لا يلزم تغيير أي شيء مسبقًا. تم التحقق من: { $titles }.
step-move = { $has_instead ->
   *[yes] { $title }: انتقل من { $setting } أولًا. المدرج في { $version } هو { $instead }.
    [no] { $title }: لا يدرج { $version } بديلًا عن { $setting }.
}
step-replace = { $is_certain ->
    [yes] { $title }: يوقف { $version } دعم { $dropped }. انتقل إلى بديل أولًا، فهو يدرج { $instead }.
   *[no] { $count ->
        [one] { $title }: يوقف { $version } دعم { $dropped }. إن كنت تستخدم ذلك فانتقل إلى بديل أولًا، فهو يدرج { $instead }.
        [two] { $title }: يوقف { $version } دعم { $dropped }. إن كنت تستخدم أحدهما فانتقل إلى بديل أولًا، فهو يدرج { $instead }.
       *[other] { $title }: يوقف { $version } دعم { $dropped }. إن كنت تستخدم أحدها فانتقل إلى بديل أولًا، فهو يدرج { $instead }.
    }
}
step-drop = { $title }: يوقف { $version } دعم { $dropped }، ولا يدرج أي بديل.
step-change = { $is_certain ->
    [yes] { $title }: تتغير قيمة { $heading } من { $old } إلى { $new }.
   *[no] { $title }: إن كنت تستخدم { $facts }، فستتغير قيمة { $heading } من { $old } إلى { $new }.
}
step-needs = { $title }: المدرج في { $version } هو { $facts }. قارن ما لديك بذلك.
step-none-listed = { $title }: لا يسجّل { $version } شيئًا يخص { $system }.
step-component = المكوّن { $name } ليس جزءًا من { $product } { $version }.
step-path = { $count ->
    [one] ثبّت { $product } { $versions } أولًا.
   *[other] ثبّت { $product } { $versions } أولًا، بالترتيب.
}
step-unsupported-on-the-way = الإصدار { $product } { $version }، الواقع على مسار الترقية، لا يدعم { $system }.
step-entries = { $count ->
    [zero] لا تخصك أي خطوة ترقية.
    [one] تخصك خطوة ترقية واحدة.
    [two] تخصك خطوتا ترقية.
    [few] تخصك { $count } خطوات ترقية.
    [many] تخصك { $count } خطوة ترقية.
   *[other] تخصك { $count } خطوة ترقية.
}
step-breaking = { $count ->
    [zero] لا يخصك أي تغيير كاسر للتوافق.
    [one] يخصك تغيير واحد كاسر للتوافق.
    [two] يخصك تغييران كاسران للتوافق.
    [few] تخصك { $count } تغييرات كاسرة للتوافق.
    [many] يخصك { $count } تغييرًا كاسرًا للتوافق.
   *[other] يخصك { $count } تغيير كاسر للتوافق.
}
step-not-checked = لم تتم مقارنة ما يلي لأنه غير مسجّل في أحد الإصدارين على الأقل: { $titles }.
step-breaking-not-checked = ليست كل التغييرات الكاسرة للتوافق على المسار مسجّلة.

## The releases to install in turn. Each sentence after the lead is about the step to one of them.

path-heading = مسار الترقية
path-lead = لا يمكن إجراء هذه الترقية في خطوة واحدة. ثبّت هذه الإصدارات بالترتيب:
path-stop = لا يجوز لأي ترقية أن تتخطى { $product } { $version }.
path-max-step = { $count ->
    [zero] لا تعبر الترقية أي سلسلة.
    [one] تعبر الترقية سلسلة واحدة في كل مرة.
    [two] تعبر الترقية سلسلتين على الأكثر في كل مرة.
    [few] تعبر الترقية { $count } سلاسل على الأكثر في كل مرة.
    [many] تعبر الترقية { $count } سلسلة على الأكثر في كل مرة.
   *[other] تعبر الترقية { $count } سلسلة على الأكثر في كل مرة.
}
path-component-stop = يتضمن نسخة { $name } التي يجب تشغيلها قبل أي سلسلة لاحقة: { $version } أو تصحيح لاحق لها.
path-stop-not-shipped = يجب تشغيل { $name } بالنسخة { $version } أو بتصحيح لاحق لها قبل أي سلسلة لاحقة. ولا يتضمن ذلك أي إصدار على المسار.
path-stop-not-checked = يجب تشغيل { $name } بالنسخة { $version } أو بتصحيح لاحق لها قبل أي سلسلة لاحقة. ولا يبيّن السجل ما إذا كانت هذه الترقية تتخطى ذلك.
path-withdrawn = الإصدار { $product } { $version } مسحوب، ولا يمكن لأي إصدار آخر أن يحل محله على المسار.
path-downgrade = هذا خفض لنسخة { $name } من { $old } إلى { $new }.
llms-pages = الصفحات

## The titles of admonitions

admonition-note = ملاحظة
admonition-tip = نصيحة
admonition-hint = تلميح
admonition-important = مهم
admonition-attention = انتباه
admonition-caution = تنبيه
admonition-warning = تحذير
admonition-danger = خطر
admonition-error = خطأ
admonition-seealso = انظر أيضًا
admonition-versionadded = أُضيف في النسخة { $version }
admonition-versionchanged = تغيّر في النسخة { $version }
admonition-versionremoved = أُزيل في النسخة { $version }
admonition-deprecated = متقادم منذ النسخة { $version }

## Labels within a page. Most are for screen readers.

heading-link = رابط إلى هذا القسم
footnote = الحاشية { $number }
footnote-back = العودة إلى النص
task = { $is_done ->
    [yes] منجزة
   *[no] غير منجزة
}
details = التفاصيل
    .in-brackets = التفاصيل
unnamed-link = رابط
show-all = عرض الكل ({ $count })

## Tables and grids

legend = مفتاح الرموز
table-note = الملاحظة { $number }
note-on = على { $subjects }:
history-of = تاريخ { $name }
version-default = (الافتراضية)
component-was = (سابقًا { $old })
mark-new = جديد
    .label = جديد في هذا الإصدار
mark-partly-new = جديد: { $names }
mark-changed = تغيّر
    .label = تغيّر
    .meaning = يختلف عن الإصدار السابق
sign-yes = مدعوم
    .meaning = مدعوم
sign-some = على بعضها فقط
    .meaning = على بعض ما يمثّله الصف أو العمود فقط
sign-no = غير مدعوم
    .meaning = غير مدعوم
sign-not-listed = غير مدرج
    .meaning = غير مدرج، وهذا لا يعني أنه غير مدعوم
sign-not-recorded = غير مسجّل
    .meaning = غير مسجّل لهذا الإصدار
grid-not-given = غير محدد
components-removed = ما لم يعد مضمّنًا: { $components }.

## What a directive says when it has nothing to show. $title names a dataset or a list.

no-release = لم يُنشر أي إصدار بعد.
part-not-recorded = { $has_some ->
    [yes] { $title }: غير مسجّل في { $product } { $version }، لذا قد لا تكون هذه القائمة كاملة.
   *[no] { $title }: غير مسجّل في { $product } { $version }.
}
title-not-recorded = { $title }: غير مسجّل في { $versions }.
not-recorded-for = غير مسجّل في { $versions }.
table-empty = { $title }: لا شيء مدرج في { $product } { $version }.
grid-not-recorded = { $title }: غير مسجّل في هذه الإصدارات.
grid-empty = { $title }: لا شيء مدرج هنا.
matrix-not-recorded = { $title }: غير مسجّل في أي إصدار.
compare-too-few = لا يوجد ما يُقارن حتى يُنشر إصداران.
no-components = لا يدرج { $product } { $version } أي مكوّنات.
no-entries = لا توجد بنود في سجل التغييرات للإصدار { $product } { $version }.
no-highlights = لا توجد مستجدات بارزة في { $product } { $version }.
no-upgrade-steps = لا توجد خطوات ترقية في { $product } { $version }.
no-contributors = لم يُسجَّل أي مساهم في { $product } { $version }.
no-breaking-changes = لا توجد تغييرات كاسرة للتوافق في { $product } { $version }.
no-known-issues = لا توجد مشكلات معروفة في { $product } { $version }.
no-resolved-issues = لا يحل { $product } { $version } أي مشكلات معروفة.
no-advisories = لم تُسجَّل أي نشرة أمنية.
changes-no-earlier = { $has_title ->
    [yes] { $title }: لا يوجد إصدار سابق يُقارن به { $product } { $version }.
   *[no] لا يوجد إصدار سابق يُقارن به { $product } { $version }.
}
changes-none = { $has_title ->
    [yes] { $title }: لا تغييرات منذ { $product } { $version }.
   *[no] لم يتغير الدعم منذ { $product } { $version }.
}
changes-not-recorded = { $title }: غير مسجّل في { $versions }، لذا لا يوجد ما يُقارن.

## The changelog

title-entries = بنود سجل التغييرات
released-on = صدر في { $day }.
not-yet-released = لم يصدر بعد.
date-not-recorded = تاريخ الإصدار غير مسجّل.
changelog-see = راجع ملاحظات الإصدار { $release }.
changelog-empty = { $has_component ->
    [yes] { $has_since ->
        [yes] لا توجد بنود في سجل التغييرات تخص { $component } منذ { $product } { $version }.
       *[no] لا توجد بنود في سجل التغييرات تخص { $component }.
    }
   *[no] { $has_since ->
        [yes] لا توجد بنود في سجل التغييرات منذ { $product } { $version }.
       *[no] لا توجد بنود في سجل التغييرات.
    }
}
changelog-left-out = { $count ->
    [zero] تُعرض هنا بنود كل الإصدارات السابقة.
    [one] لا تُعرض هنا بنود إصدار سابق واحد.
    [two] لا تُعرض هنا بنود إصدارين سابقين.
    [few] لا تُعرض هنا بنود { $count } إصدارات سابقة.
    [many] لا تُعرض هنا بنود { $count } إصدارًا سابقًا.
   *[other] لا تُعرض هنا بنود { $count } إصدار سابق.
}
entry-credit = ({ $names })
entry-of-component = { $name }:
entry-concerns = ينطبق فقط على: { $whom }
entry-affects = { $keys } ({ $title })
contributors-thanks = شكرًا لمن أجروا هذه التغييرات:
script-filter = تصفية سجل التغييرات
script-filter-by = { $what ->
   *[component] المكوّن
    [category] الفئة
    [tag] الوسم
}
script-filter-all = الكل
script-filter-clear = عرض كل شيء
script-filter-count = { $count ->
    [0] لا يتضمن أي إصدار بنودًا كهذه.
    [one] يتضمن إصدار واحد بنودًا كهذه.
    [two] يتضمن إصداران بنودًا كهذه.
    [few] تتضمن { $count } إصدارات بنودًا كهذه.
    [many] يتضمن { $count } إصدارًا بنودًا كهذه.
   *[other] يتضمن { $count } إصدار بنودًا كهذه.
}

## What opens a release's page

summary-lead = قبل الترقية:
summary-nothing = لم تُسجَّل أي خطوة ترقية ولا أي تغيير كاسر للتوافق.
summary-stop = لا يجوز لأي ترقية أن تتخطى هذا الإصدار
summary-steps = { $count ->
    [zero] لا خطوات مطلوبة
    [one] خطوة واحدة مطلوبة
    [two] خطوتان مطلوبتان
    [few] { $count } خطوات مطلوبة
    [many] { $count } خطوة مطلوبة
   *[other] { $count } خطوة مطلوبة
}
summary-breaking = { $count ->
    [zero] لا تغييرات كاسرة للتوافق
    [one] تغيير واحد كاسر للتوافق
    [two] تغييران كاسران للتوافق
    [few] { $count } تغييرات كاسرة للتوافق
    [many] { $count } تغييرًا كاسرًا للتوافق
   *[other] { $count } تغيير كاسر للتوافق
}
summary-dropped = يتوقف بعض الدعم
summary-not-recorded = ليست كل التغييرات مسجّلة
summary-entries = { $count ->
    [zero] لم يُدرج أي تغيير في سجل التغييرات.
    [one] أُدرج تغيير واحد في سجل التغييرات.
    [two] أُدرج تغييران في سجل التغييرات.
    [few] أُدرجت { $count } تغييرات في سجل التغييرات.
    [many] أُدرج { $count } تغييرًا في سجل التغييرات.
   *[other] أُدرج { $count } تغيير في سجل التغييرات.
}

## Known issues, breaking changes and advisories

breaking-in-changelog = يدرج سجل التغييرات تغييرات كاسرة للتوافق في { $components }.
issues-in-changelog = يدرج سجل التغييرات مشكلات معروفة في { $components }.
issues-unconfirmed = { $count ->
    [one] لم يُسجَّل ما إذا كانت هذه المشكلة من إصدار سابق موجودة في { $product } { $version }:
    [two] لم يُسجَّل ما إذا كانت هاتان المشكلتان من إصدارات سابقة موجودتين في { $product } { $version }:
   *[other] لم يُسجَّل ما إذا كانت هذه المشكلات من إصدارات سابقة موجودة في { $product } { $version }:
}
issue-open = مفتوحة
change-breaking = كاسر للتوافق في { $version }
change-announced = أُعلن عنه في { $versions }
change-upcoming = { $count ->
    [0] قادم: يسري في إصدار لاحق
   *[other] قادم: يسري في { $versions }
}
change-takes-effect = { $count ->
    [0] يسري في إصدار لاحق
   *[other] يسري في { $versions }
}
notice-affects = { $title }: { $keys }
notice-severity = الخطورة: { $severity }
severity = { $level ->
   *[low] منخفضة
    [medium] متوسطة
    [high] عالية
    [critical] حرجة
}
notice-score = CVSS { $score }
advisory-affected = المتأثر
advisory-unknown = قد يكون متأثرًا
advisory-fixed-in = أُصلحت في
advisory-shipped-in = مضمّن في
advisory-in-product = في { $product }
shipped-severity = خطورة { $severity }
advisory-not-recorded = غير مسجّل
advisory-fix = { $count ->
    [0] لم يُسجَّل أي إصلاح
   *[other] { $is_open ->
        [yes] { $versions }، لكنها عادت
       *[no] { $versions }
    }
}
advisory-fix-withdrawn = { $count ->
    [one] في { $versions } فقط، وهو مسحوب
    [two] في { $versions } فقط، وهما مسحوبان
   *[other] في { $versions } فقط، وهي مسحوبة
}
advisory-unknown-meaning = الإصدار الذي قد يكون متأثرًا هو ما لا يُظهر السجل فيه الثغرة ولا إصلاحها.
advisory-earlier = لم يُسجَّل ما إذا كانت تؤثر في السلاسل السابقة ({ $versions }).
advisories-subscribe = الاشتراك في هذه النشرات الأمنية
advisories-feed = النشرات الأمنية للمنتج { $product }
advisories-entry = { $has_ids ->
    [yes] { $title } ({ $ids })
   *[no] { $title }
}

## The list of releases, and the lifecycle's table and timeline

column-product = المنتج
column-latest = الإصدار الأخير
column-date = التاريخ
column-stream = القناة
list-no-date = غير مسجّل
list-main-stream = الرئيسية
badge-latest = الأخير
badge-draft = مسودة
badge-withdrawn = مسحوب
badge-downgrade = خفض النسخة
badge-lts = LTS
lifecycle-line = السلسلة
lifecycle-first = الإصدار الأول
lifecycle-newest = أحدث إصدار
lifecycle-only-fixes = إصلاحات فقط بعد
lifecycle-end = نهاية العمر
lifecycle-extended = دعم ممتد حتى
lifecycle-no-date = التاريخ غير مسجّل
lifecycle-all-withdrawn = كلها مسحوبة
lifecycle-not-stated = غير مذكور
lifecycle-subscribe = أضف هذه التواريخ إلى تقويمك
calendar = دورة حياة { $product }
calendar-event = { $event ->
   *[first-release] { $product } { $line }: الإصدار الأول
    [active-until] { $product } { $line }: إصلاحات فقط بعد هذا اليوم
    [end-of-life] { $product } { $line }: نهاية العمر
    [extended-until] { $product } { $line }: آخر يوم من الدعم الممتد
}
chart = سلاسل الجدول أعلاه على خط زمني
chart-line = { $is_lts ->
    [yes] { $line } { badge-lts }
   *[no] { $line }
}
chart-release = إصدار
chart-active = تحظى بالصيانة
chart-fixes = إصلاحات فقط
chart-extended = دعم ممتد
chart-expected = حتى نهايتها المتوقعة
chart-unknown = لا نهاية معروفة

## Widgets. An exported page has a link to the site in place of each.

widget-matrix = افتح مصفوفة التوافق التفاعلية
widget-compare = قارن بين أي إصدارين
widget-lifecycle-timeline = اعرض هذه التواريخ على خط زمني
compare-without-script = تبيّن ملاحظات كل إصدار ما تغيّر منذ الإصدار الذي سبقه.

## The PDF

pdf-contents = المحتويات

## Banners

banner-draft = مسودة.
    .meaning = هذه الصفحة غير منشورة، وقد تتغير.
banner-release = { $standing ->
    [withdrawn] الإصدار { $product } { $version } مسحوب.
    [older] الإصدار { $product } { $version } من الإصدارات الأقدم.
    [stream] الإصدار { $product } { $version } ضمن القناة { $stream }.
   *[preview] الإصدار { $product } { $version } إصدار معاينة.
}
banner-latest = الإصدار الأخير هو { $release }.
banner-correction = صُوّب في { $day }
applies-to = ينطبق على { $systems }.
newer-patch = للإصدار { $version } تصحيح أحدث هو { $patch }.
line-is-lts = للسلسلة { $line } دعم طويل الأمد.
line-only-fixes = بعد { $day }، لا تتلقى السلسلة { $line } إلا الإصلاحات.

## A key's history page

heading-timeline = الخط الزمني
heading-what-changed = ما الذي تغيّر
heading-issues = المشكلات
timeline-not-supported = غير مدعوم
timeline-not-included = غير مضمّن
timeline-not-recorded = غير مسجّل
history-no-change = لم يُسجَّل أي تغيير.
history-added = تمت الإضافة.
history-added-at = تمت الإضافة بالنسخة { $version }.
history-dropped = تمت الإزالة.
history-version = النسخة { $version }.
history-see = راجع { $link }.
history-see-link = ملاحظات الإصدار

## `relbook notes`, `relbook diff` and the feed. $earlier is the version that a diff starts from.

heading-breaking = تغييرات كاسرة للتوافق
heading-upcoming = تغييرات قادمة كاسرة للتوافق
heading-known = المشكلات المعروفة
heading-new-issues = المشكلات المعروفة الجديدة
heading-resolved = المشكلات المحلولة
heading-support-changes = تغييرات الدعم
heading-changelog = سجل التغييرات
heading-changed-components = مزيد من التغييرات في الملاحظات الكاملة
heading-contributors = المساهمون
heading-unconfirmed-changes = تغييرات غير مسجّلة في { $version }
heading-unconfirmed-issues = مشكلات { $earlier } غير المسجّلة في { $version }
feed-released = صدر { $product } { $version } في { $day }.
notes-in-full = الملاحظات الكاملة متاحة على { $address }.
correction = صُوّب في { $day }:
diff-title = { $product }: من { $earlier } إلى { $version }
diff-gap = في السجل فجوة: لا يوجد إصدار مسجّل مشترك بين { $earlier } و{ $version }، لذا قد تكون التغييرات أكثر مما هو مدرج هنا.
diff-summary = { $summary }.
diff-added = أُضيف: { $name } { $version }
diff-dropped = أُزيل: { $name } { $version }
diff-updated = { $is_renamed ->
    [yes] { $name } (سابقًا { $old_name }): { $versions }
   *[no] { $name }: { $versions }
}
diff-note = ملاحظته في { $version }:

## `relbook review`, which compares the sources before and after a change

review-title = ما يعنيه هذا التغيير للقرّاء
review-nothing = لا تتغير أي معلومة أو بند أو إشعار أو تاريخ أو صفحة أو مرساة.
review-section = { $is_draft ->
    [yes] في المسودات
   *[no] في المحتوى المنشور
}
review-release = { $product } { $version }
review-release-added = { $has_previous ->
    [yes] هذا الإصدار جديد. تُقارن معلوماته هنا بمعلومات { $previous }.
   *[no] هذا الإصدار جديد.
}
review-release-removed = أُزيل هذا الإصدار.
review-draft = { $is_draft ->
    [yes] كان هذا الإصدار منشورًا، وأصبح مسودة.
   *[no] كان هذا الإصدار مسودة، وأصبح منشورًا.
}
review-errors = توجد أخطاء هنا قبل التغيير أو بعده، لذا قد يكون المدرج غير صحيح.
review-recorded = { $is_recorded ->
    [yes] أصبح هذا مسجّلًا.
   *[no] لم يعد هذا مسجّلًا.
}
review-also = أُجريت التغييرات نفسها في { $versions }.
review-listed = أصبح مدرجًا بالحالة «{ $status }»: { $facts }.
review-unlisted = لم يعد مدرجًا بالحالة «{ $status }»: { $facts }.
review-change = { $change ->
    [set] { $has_facts ->
        [yes] أصبحت قيمة { $field } «{ $new }» في حالة { $facts }.
       *[no] أصبحت قيمة { $field } «{ $new }».
    }
    [unset] { $has_facts ->
        [yes] لم تعد قيمة { $field } «{ $old }» في حالة { $facts }.
       *[no] لم تعد قيمة { $field } «{ $old }».
    }
   *[changed] { $has_facts ->
        [yes] تتغير قيمة { $field } من «{ $old }» إلى «{ $new }» في حالة { $facts }.
       *[no] تتغير قيمة { $field } من «{ $old }» إلى «{ $new }».
    }
}
review-field = { $field }: { $value }
review-flag = { $is_set ->
    [yes] نعم
   *[no] لا
}
review-key = { $key ->
    [date] التاريخ
    [previous] الإصدار السابق
    [includes] الإصدارات المضمّنة
    [not-recorded] ما لم يُسجَّل
    [stream] القناة
    [prerelease] إصدار تمهيدي
    [withdrawn] السحب
    [stop] محطة إلزامية
    [meta] البيانات الوصفية
    [status] الحالة
    [note] الملاحظة
    [links] الرابط
    [default-version] النسخة الافتراضية
    [renamed-from] الاسم السابق
    [title] العنوان
    [text] النص
    [refs] المراجع
    [by] المساهمون
    [tags] الوسوم
    [affects] نطاق التأثير
    [url] الرابط
    [found] أول إصدار متأثر
    [fixed] إصدار الإصلاح
    [announced] إصدار الإعلان
    [effective] إصدار السريان
    [resolution] الحل
    [severity] الخطورة
    [score] الدرجة
    [cve] CVE
    [ghsa] GHSA
    [cvss] CVSS
    [lts] الدعم طويل الأمد
    [expected] موعد الصدور المتوقع
    [active-until] نهاية الدعم الكامل
    [end-of-life] نهاية العمر
    [extended-until] نهاية الدعم الممتد
   *[other] { $key }
}
review-thing = { $state ->
    [added] جديد: { $name }
    [removed] أُزيل: { $name }
   *[changed] عُدّل: { $name }
}
review-entry = { $text } ({ $component }، { $category })
review-notice = { $title } ({ $id })
review-corrections = التصويبات
review-lifecycle = دورة الحياة
review-unreleased = بنود لم تصدر بعد
review-pages = الصفحات
review-page = { $state ->
    [added] الصفحة { $path } جديدة.
    [redirected] أصبحت الصفحة { $path } تحيل إلى صفحة أخرى.
   *[removed] أُزيلت الصفحة { $path }.
}
review-anchors = { $is_new ->
    [yes] المراسي المضافة إلى { $path } ({ $count }):
   *[no] المراسي المُزالة من { $path } ({ $count }):
}
review-more = … والباقي ({ $count }) في المراجعة بصيغة JSON.
review-cut = لا يتسع التعليق للباقي. تتضمن المراجعة بصيغة JSON كل شيء.

## The frame of a page

layout-skip = انتقل إلى المحتوى
layout-skip-to-contents = انتقل إلى «في هذه الصفحة»
layout-contents = في هذه الصفحة
layout-previous = السابق
layout-next = التالي
layout-edit = عدّل هذه الصفحة
layout-feed = موجز الإصدارات
layout-credit = أُنشئ باستخدام relbook
layout-language = اللغة
layout-menu = القائمة
layout-dark = الألوان الداكنة
layout-site = الموقع
layout-breadcrumbs = مسار التنقل
layout-pager = السابق والتالي
layout-links = الروابط
layout-announcement = إعلان
badge-older = أقدم
badge-preview = معاينة
picker-newer-patch = تصحيح أحدث: { $version }
picker-end = نهاية العمر: { $end }
release-line-no-date = التاريخ غير مسجّل
release-line-draft = لم يصدر بعد
release-line-reading-time = { $minutes ->
    [zero] مدة القراءة: أقل من دقيقة
    [one] مدة القراءة: دقيقة واحدة
    [two] مدة القراءة: دقيقتان
    [few] مدة القراءة: { $minutes } دقائق
    [many] مدة القراءة: { $minutes } دقيقة
   *[other] مدة القراءة: { $minutes } دقيقة
}
release-line-systems = ينطبق على { $systems }
not-found-title = الصفحة غير موجودة
not-found-text = ربما كُتب العنوان خطأً، أو ربما نُقلت الصفحة.
not-found-latest = الإصدار الأخير: { $version }
search-supported = { $title } المدعومة
redirect-title = جارٍ إعادة التوجيه
redirect-text = نُقلت هذه الصفحة إلى { $link }.

## What scripts add to any page. Every page loads the messages whose ids start with script-.

script-copy = نسخ
script-copied = تم النسخ
script-close = إغلاق
script-today = اليوم
script-stage = { $stage ->
   *[maintained] تحظى بالصيانة حاليًا
    [fixes] إصلاحات فقط حاليًا
    [extended] دعم ممتد حاليًا
    [ended] انتهت
}
script-search = بحث
script-search-hint = اكتب كلمة أو رقم نسخة أو جزءًا من معرّف.
script-search-failed = تعذّر تحميل البحث.
script-search-no-index = تعذّر تحميل فهرس البحث.
script-search-results = النتائج
script-search-more = عرض المزيد
script-no-match = لا شيء يطابق «{ $typed }».
script-search-count = { $has_more ->
    [yes] أول { script-search-number }
   *[no] { script-search-number }
}
script-search-corrected = { $has_more ->
    [yes] أول { script-search-number } للبحث عن «{ $terms }»
   *[no] { script-search-number } للبحث عن «{ $terms }»
}
script-search-number = { $count ->
    [zero] { $count } نتيجة
    [one] نتيجة واحدة
    [two] نتيجتان
    [few] { $count } نتائج
    [many] { $count } نتيجة
   *[other] { $count } نتيجة
}

## The fields of the matrix and the upgrade guide

field-from = من
field-to = إلى
field-swap = تبديل
field-system = نظامك
field-hint = اكتب جزءًا من اسم
field-any = الكل
field-any-of-kind = { $kind } (أي نسخة)
field-components = المكوّنات التي تستخدمها: { $names }
field-all-components = الكل

## What the matrix and the upgrade guide share

answer-failed = تعذّر تحميل هذا المحتوى. أعد تحميل الصفحة للمحاولة مجددًا.
answer-no-release = لا يوجد إصدار باسم { $name }.
answer-unknown = لا يدرج أي إصدار «{ $name }». لذا لا تقتصر الإجابة عليه.
fold-loading = جارٍ التحميل…
fold-open-all = توسيع الكل
fold-not-loaded = هناك محتوى آخر لم يُحمَّل. اختر «توسيع الكل» قبل الطباعة.
fold-others = { $count ->
    [one] { $what ->
       *[changes] تغيير واحد لا يخص نظامك
        [breaking] تغيير واحد كاسر للتوافق لا يخص نظامك
        [versions] تغيير واحد في النسخ لا يخص نظامك
        [steps] خطوة واحدة لا تخص نظامك
        [components] مكوّن واحد لا يخص نظامك
        [issues] مشكلة واحدة لا تخص نظامك
    }
    [two] { $what ->
       *[changes] تغييران لا يخصان نظامك
        [breaking] تغييران كاسران للتوافق لا يخصان نظامك
        [versions] تغييران في النسخ لا يخصان نظامك
        [steps] خطوتان لا تخصان نظامك
        [components] مكوّنان لا يخصان نظامك
        [issues] مشكلتان لا تخصان نظامك
    }
    [few] { $what ->
       *[changes] { $count } تغييرات لا تخص نظامك
        [breaking] { $count } تغييرات كاسرة للتوافق لا تخص نظامك
        [versions] { $count } تغييرات في النسخ لا تخص نظامك
        [steps] { $count } خطوات لا تخص نظامك
        [components] { $count } مكوّنات لا تخص نظامك
        [issues] { $count } مشكلات لا تخص نظامك
    }
    [many] { $what ->
       *[changes] { $count } تغييرًا لا يخص نظامك
        [breaking] { $count } تغييرًا كاسرًا للتوافق لا يخص نظامك
        [versions] { $count } تغييرًا في النسخ لا يخص نظامك
        [steps] { $count } خطوة لا تخص نظامك
        [components] { $count } مكوّنًا لا يخص نظامك
        [issues] { $count } مشكلة لا تخص نظامك
    }
   *[other] { $what ->
       *[changes] { $count } تغيير لا يخص نظامك
        [breaking] { $count } تغيير كاسر للتوافق لا يخص نظامك
        [versions] { $count } تغيير في النسخ لا يخص نظامك
        [steps] { $count } خطوة لا تخص نظامك
        [components] { $count } مكوّن لا يخص نظامك
        [issues] { $count } مشكلة لا تخص نظامك
    }
}

## The matrix. $key is the reader's choice, such as a GPU, and $title its dataset's.

matrix-instead = يُعرض { $product } { $version } بدلًا منه.
matrix-interrupted = بعض الإصدارات الواقعة بينهما لا تدرجه.
matrix-not-supported = غير مدعوم: لا يدرج { $product } { $version } هنا شيئًا يخص { $key }.
matrix-not-listed = غير مدرج: لا يذكر { $product } { $version } هنا شيئًا عن { $key }.
matrix-issues = المشكلات المفتوحة
matrix-no-issue = لا توجد مشكلة مفتوحة تذكر { $key }.
matrix-general-issues = مشكلات لا تذكر أيًا من { $title } ({ $count })

## The upgrade guide, which goes from the release $earlier to the release $version

guide-choose = اختر إصدارين مختلفين.
guide-title = من { $product } { $earlier } إلى { $version }.
guide-route = { $kind ->
   *[upgrade] تمتد هذه الترقية عبر { guide-releases }.
    [back] هذا رجوع بمقدار { guide-releases }.
    [branch] يمتد هذا الانتقال عبر { guide-releases }. يقع { $earlier } على فرع آخر، لذا قد يفتقر { $version } إلى تغييرات من { $others }.
}
guide-releases = { $count ->
    [zero] { $count } إصدار
    [one] إصدار واحد
    [two] إصدارين
    [few] { $count } إصدارات
    [many] { $count } إصدارًا
   *[other] { $count } إصدار
}
guide-highlights = أبرز المستجدات في { guide-releases }
guide-support = الدعم
guide-components = نسخ المكوّنات
guide-entries = التغييرات حسب المكوّن
guide-open-issues = المشكلات المفتوحة في { $version }
guide-none = لا شيء.
guide-none-recorded = لا شيء مسجّل.
guide-no-changes = لا تغييرات.
guide-no-changes-for-you = لا تغييرات تخص نظامك.
guide-dropped = أُزيل
guide-moved = نُقل إلى «{ $title }»
guide-earlier = عرض التغييرات الأقدم (المتبقي منها في { guide-releases })
guide-repeats = تكرر هذه الإصدارات فقط بنودًا مدرجة أعلاه أو موجودة في كلا الإصدارين المقارَنين.
