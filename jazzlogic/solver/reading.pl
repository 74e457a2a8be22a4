:- module(reading,
          [ meaning/3,          % +G, +Steps, -Meaning
            nodes/3,            % +G, +Steps, -Nodes
            written/3,          % +G, +Steps, -Texts
            local_keys/4,       % +G, +Home, +Stays, -Keys
            expected_mode/3,    % +G, +Chords, -Mode
            replayed/5          % +G, +Steps, -Points, -Expression, -Signs
          ]).

/** <module> From a derivation to what it means

A derivation is a list of steps in postfix order: an entry's id for a chord,
rule(Name) for a combination, and last ending(Name), or nothing for a fragment.
*/

:- use_module(tables).

%!  replayed(+G, +Steps, -Points, -Expression, -Signs) is det.
%
%   Points names each chord's point, Expression is the unreduced logical form of
%   the whole, and Signs has the sign that each step but an ending makes.

replayed(G, Steps, Points, Expression, Signs) :-
    lexical_signs(Steps, G, Lexical),
    G:anchored(Lexical, Points, Anchored),
    replay(Steps, G, Anchored, [], Expression, Signs),
    !.

lexical_signs([], _, []).
lexical_signs([Step|Steps], G, Signs) :-
    (   integer(Step),
        lexical(G, Step, _, Sign)
    ->  Signs = [Sign|Rest]
    ;   Signs = Rest
    ),
    lexical_signs(Steps, G, Rest).

replay([], _, [], [_:Expression], Expression, []).
replay([Step|Steps], G, Words, Stack, Expression, Signs) :-
    (   integer(Step)
    ->  Words = [Sign|Rest],
        Signs = [Sign|Later],
        replay(Steps, G, Rest, [Sign|Stack], Expression, Later)
    ;   Step = rule(Rule)
    ->  Stack = [Right, Left|Below],
        Signs = [Sign|Later],
        G:combine(Rule, Left, Right, Sign),
        replay(Steps, G, Words, [Sign|Below], Expression, Later)
    ;   Step = ending(Ending),
        Signs = [],
        reverse(Stack, Parts),
        G:ending(Ending, Parts, Expression)
    ).

%!  meaning(+G, +Steps, -Meaning) is det.
%
%   Meaning is [LogicalForm, Points, Cadences]. A cadence is [Goal, Tonic, Rows],
%   with a row [Name, X, Y, Function, Head, Label] for each of its points.

meaning(G, Steps, [Text, Points, Cadences]) :-
    replayed(G, Steps, Points, Expression, _),
    G:reduced(Expression, Form),
    G:form_text(Form, Text),
    G:path(Form, Path),
    maplist(cadence(G), Path, Cadences),
    !.

cadence(G, cadence(Goal, Points), [GoalText, Tonic, Rows]) :-
    Goal =.. [Kind, Tonic],
    atom_string(Kind, GoalText),
    maplist(row(G), Points, Rows).

row(G, point(Name, (X, Y), Function, Head, Label), [Name, X, Y, FunctionText, HeadValue, LabelValue]) :-
    G:function_text(Function, FunctionText),
    ( Head == none -> HeadValue = null ; HeadValue = Head ),
    ( integer(Label) -> LabelValue = Label ; atom_string(Label, LabelValue) ).

%!  nodes(+G, +Steps, -Nodes) is det.
%
%   Nodes has [CategoryId, LogicalForm] for each step but an ending.

nodes(G, Steps, Nodes) :-
    replayed(G, Steps, _, _, Signs),
    reduced_signs(Signs, Steps, G, [], Reduced),
    maplist(node(G), Reduced, Nodes).

node(G, Category:Form, [Id, Text]) :-
    category_id(G, Category, Id),
    ( Form == omitted -> Text = "\u2026" ; G:form_text(Form, Text) ),
    !.

% Each form holds those below it, so all of a long piece's would take quadratic
% space. That of a step over more than 256 chords is `omitted`.
reduced_signs([], _, _, _, []).
reduced_signs([Category:Expression|Signs], [Step|Steps], G, Sizes, [Category:Form|Rest]) :-
    (   integer(Step)
    ->  Size = 1,
        Below = Sizes
    ;   Sizes = [Right, Left|Below],
        Size is Left + Right
    ),
    ( Size > 256 -> Form = omitted ; once(G:reduced(Expression, Form)) ),
    reduced_signs(Signs, Steps, G, [Size|Below], Rest).

%!  written(+G, +Steps, -Texts) is det.
%
%   Texts has the logical form and then each step's sign, reduced, as any Prolog
%   reads them. No two have a variable in common.

written(G, Steps, Texts) :-
    replayed(G, Steps, _, Expression, Signs),
    G:reduced(Expression, Form),
    reduced_signs(Signs, Steps, G, [], Reduced),
    maplist(copy_term, Reduced, Parts),
    numbervars([Form|Parts], 0, _, [singletons(true)]),
    maplist(term_text, [Form|Parts], Texts),
    !.

term_text(Term, Text) :-
    format(string(Text), "~W", [Term, [quoted(true), numbervars(true), module(system)]]).

%!  local_keys(+G, +Home, +Stays, -Keys) is det.

local_keys(G, Home, Stays, Keys) :-
    G:local_keys(Home, Stays, Terms),
    maplist(key, Terms, Keys).

key(Pivot-key(Root, Mode), [Pivot, Root, Text]) :-
    atom_string(Mode, Text).

%!  expected_mode(+G, +Chords, -Mode) is det.

expected_mode(G, Chords, Text) :-
    G:expected_mode(Chords, Mode),
    atom_string(Mode, Text).
