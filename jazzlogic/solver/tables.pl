:- module(tables,
          [ prepare/2,          % +G, -Summary
            words/3,            % +G, +Chords, -Words
            entries/4,          % +G, +From, +To, -Entries
            categories/3,       % +G, +Ids, -Categories
            lexical/4,          % ?G, ?Id, ?Schema, ?Sign
            category_id/3,      % +G, +Category, -Id
            rule/3,             % ?G, ?Id, ?Rule
            ending/4,           % ?G, ?Id, ?Ending, ?Arity
            roles/4,            % ?G, ?Maker, ?Place, ?Roles
            partner/4,          % +G, +RightRules, +Right, -Partner
            relative/4          % +G, +Anchor, +Category, -Relative
          ]).

/** <module> What the solver derives from a loaded grammar G

Rules, endings, entries and categories get numbers, by which Python knows them.
The normal form becomes two bit sets for each kind of node: the rules that may
take it as their left child, and as their right one.
*/

:- set_prolog_flag(optimise, true).

:- dynamic
    rule/3,
    ending/4,
    roles/4,
    pattern/6,                  % G, Right, Left, Bit, RuleId, Rule
    lexical/4,
    numbered/3,                 % G, Id, Category
    index/3.                    % G, What, Trie

%!  prepare(+G, -Summary) is det.

prepare(G, [Format, Rules, Endings, Schemata, Tags]) :-
    G:grammar_format(Format),
    forall(member(What, [entry, category]), ( trie_new(Trie), assertz(index(G, What, Trie)) )),
    findall(Rule, clause(G:combine(Rule, _, _, _), _), Repeated),
    list_to_set(Repeated, Names),
    forall(nth0(Id, Names, Rule), note_rule(G, Id, Rule)),
    forall(( member(Maker, [lexicon|Names]), member(Place, [first, later]) ),
           note_roles(G, Maker, Place)),
    findall(Name-Arity, ( clause(G:ending(Name, Signs, _), _), ending_arity(Signs, Arity) ), All),
    list_to_set(All, Shapes),
    forall(nth0(Id, Shapes, Name-Arity), assertz(ending(G, Id, Name, Arity))),
    findall(Row, rule_row(G, Row), Rules),
    findall(Text, ( ending(G, _, Name, _), atom_string(Name, Text) ), Endings),
    findall(Row, schema_row(G, Row), Schemata),
    findall(Row, tag_row(G, Row), Tags).

ending_arity([_], 1).
ending_arity([_, _], 2).

% The head of a rule with one clause says which left children are worth a call.
note_rule(G, Id, Rule) :-
    assertz(rule(G, Id, Rule)),
    Bit is 1 << Id,
    (   findall(Right-Left, clause(G:combine(Rule, Left:_, Right:_, _), _), [Right-Left])
    ->  assertz(pattern(G, Right, Left, Bit, Id, Rule))
    ;   assertz(pattern(G, _, _, Bit, Id, Rule))
    ).

note_roles(G, Maker, Place) :-
    allowed(G, left, child(Maker, Place), AsLeft),
    (   Place == first
    ->  AsRight = 0
    ;   allowed(G, right, child(Maker, Place), AsRight)
    ),
    assertz(roles(G, Maker, Place, AsLeft-AsRight)).

allowed(G, Side, Child, Set) :-
    findall(Bit, ( rule(G, Id, Rule), \+ G:redundant(Rule, Side, Child), Bit is 1 << Id ), Bits),
    sum_list(Bits, Set).

rule_row(G, [Name, Symbol, Bracketed]) :-
    rule(G, _, Rule),
    atom_string(Rule, Name),
    ( G:rule_symbol(Rule, Given) -> atom_string(Given, Symbol) ; Symbol = Name ),
    ( G:bracketed(Rule) -> Bracketed = true ; Bracketed = false ).

schema_row(G, [Name, Label, Wording, Factor]) :-
    distinct_schema(G, Schema),
    atom_string(Schema, Name),
    ( G:schema_label(Schema, Short) -> atom_string(Short, Label) ; Label = Name ),
    ( G:schema_wording(Schema, Words) -> atom_string(Words, Wording) ; Wording = Name ),
    ( G:weight(Schema, Given) -> Factor is float(Given) ; Factor = 1 ).

tag_row(G, [Name, Shape, Function, Root]) :-
    G:lexical_sign(Schema, 0, Category:_),
    G:category(Category),
    atom_string(Schema, Name),
    category_id(G, Category, Id),
    described(G, Id, [_, _, Root, Function, Shape]).

distinct_schema(G, Schema) :-
    findall(Each, G:lexical_sign(Each, 0, _), Repeated),
    list_to_set(Repeated, Schemata),
    member(Schema, Schemata).

%!  partner(+G, +RightRules, +Right, -Partner) is nondet.
%
%   Partner is partner(Bit, Id, Rule, Left), for a rule in the set RightRules
%   whose head fits the category Right. Left is that head's pattern.

partner(G, RightRules, Right, partner(Bit, Id, Rule, Left)) :-
    pattern(G, Right, Left, Bit, Id, Rule),
    Bit /\ RightRules =\= 0.

%!  words(+G, +Chords, -Words) is det.
%
%   For each Chord-Context: how it is heard, its entries, its numeral and mode on
%   each of the twelve tonics, and whether a context can change it. Context is the
%   roots Before-After, or `alone`.

words(G, Chords, Words) :-
    maplist(word(G), Chords, Words).

word(G, Written-Context, [Root, TypeText, Ids, Numerals, Modes, Sensitive]) :-
    (   Context = Before-After,
        G:respelling(Written, Heard, When),
        G:applies(When, Heard, Before, After)
    ->  Chord = Heard
    ;   Chord = Written
    ),
    ( G:respelling(Written, _, _) -> Sensitive = true ; Sensitive = false ),
    Chord = chord(Root, Type, _, _),
    atom_string(Type, TypeText),
    findall(Id, ( G:entry(Chord, Schema, Sign), entry_id(G, Schema, Sign, Id) ), Repeated),
    list_to_set(Repeated, Ids),
    by_tonic(G:numeral(Chord), Numerals),
    by_tonic(G:tonic_mode(Chord), Modes).

by_tonic(Relation, Texts) :-
    findall(Text,
            ( between(0, 11, Tonic), once(call(Relation, Tonic, Value)), atom_string(Value, Text) ),
            Texts),
    length(Texts, 12).

entry_id(G, Schema, Sign, Id) :-
    interned(G, entry, Schema-Sign, Id, lexical(G, Id, Schema, Sign)).

%!  category_id(+G, +Category, -Id) is det.

category_id(G, Category, Id) :-
    interned(G, category, Category, Id, numbered(G, Id, Category)).

interned(G, What, Term, Id, Fact) :-
    index(G, What, Trie),
    !,
    (   trie_lookup(Trie, Term, Known)
    ->  Id = Known
    ;   trie_property(Trie, value_count(Id)),
        sig_atomic(( assertz(Fact), trie_insert(Trie, Term, Id) ))
    ).

%!  entries(+G, +From, +To, -Entries) is det.
%!  categories(+G, +Ids, -Categories) is det.
%
%   Descriptions for Python. A category's shape is the category moved to C.

entries(G, From, To, Entries) :-
    findall([Name, Category, Modifier],
            ( between(From, To, Id),
              lexical(G, Id, Schema, Term:Form),
              atom_string(Schema, Name),
              checked(G, Schema, Term),
              category_id(G, Term, Category),
              ( G:modifier(Term:Form, Way) -> atom_string(Way, Modifier) ; Modifier = null )
            ),
            Entries).

checked(G, Schema, Category) :-
    (   G:category(Category)
    ->  true
    ;   format(string(Text), "~w has the malformed category ~W; try `jazzlogic grammar check`",
               [Schema, Category, [module(G)]]),
        throw(fault(Text))
    ).

categories(G, Ids, Categories) :-
    maplist(described(G), Ids, Categories).

described(G, Id, [Text, TermText, Root, FunctionText, Shape]) :-
    numbered(G, Id, Category),
    G:category_text(Category, Text),
    G:first_half(Category, Root^Function),
    G:function_text(Function, FunctionText),
    relative(G, Category, Category, Relative),
    format(string(TermText), "~W", [Category, [quoted(true), module(G)]]),
    format(string(Shape), "~k", [Relative]),
    !.

%!  relative(+G, +Anchor, +Category, -Relative) is det.
%
%   Relative is Category, transposed as far as takes Anchor's first root to 0.

relative(G, Anchor, Category, Relative) :-
    G:first_half(Anchor, Root^_),
    Down is -Root,
    G:transposed(Category, Down, Relative),
    !.
