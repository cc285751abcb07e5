package dev.windrow.rules;

/**
 * A rule's page in the reference. All but the examples is Markdown.
 *
 * @param summary one sentence on what the rule finds
 * @param explanation why that matters, and when the rule stays quiet
 * @param before SQL on which the rule fires
 * @param after the same job, mended
 * @param fix what the fix does and whether it is safe, or that there is none
 * @param evidence for each engine, the measured gain or what else the advice rests on
 */
public record RuleDoc(
    String summary, String explanation, String before, String after, String fix, String evidence) {}
